//! A key registry for many tenants. Each chooses its scheme in its configuration, and its key is a
//! row of a database.

use std::collections::HashMap;
use std::thread;

use aimer::{Fingerprint, OwnedStream, SetId, SetList, SigningKeyOf, faest, mqom, v3};
use anyhow::{Context, Result};
use zeroize::Zeroizing;

/// The sets that tenants may choose.
type Accepted = (v3::Aimer, faest::v3::Faest, mqom::v3::Mqom);
type Key = SigningKeyOf<Accepted>;

const CONFIGURATION: &str = r#"{
    "billing": "v3/aimer128f",
    "firmware": "faest::v3::Faest128f",
    "sensors": "Cat1Gf16FastCt"
}"#;

/// What the database holds. The raw key alone does not say which set or format it is of.
struct Row {
    set: String,
    secret_key: Zeroizing<Vec<u8>>,
}

#[derive(Default)]
struct Registry(HashMap<Fingerprint, Row>);

impl Registry {
    fn create_key(&mut self, set: SetId) -> Result<Fingerprint> {
        let key = Key::generate(&set.to_string())?;
        let fingerprint = key.as_ref().compute_fingerprint();
        self.0.insert(
            fingerprint,
            Row { set: key.get_set_id().to_string(), secret_key: key.to_bytes() },
        );
        Ok(fingerprint)
    }

    fn load_key(&self, fingerprint: Fingerprint) -> Result<Key> {
        let row = self.0.get(&fingerprint).context("no key has this fingerprint")?;
        Ok(Key::from_bytes(&row.set, &row.secret_key)?)
    }

    /// The stream owns its key, so it can wait for the next request, on any thread.
    fn start_upload(&self, fingerprint: Fingerprint) -> Result<OwnedStream<Key>> {
        Ok(self.load_key(fingerprint)?.into_stream())
    }
}

fn main() -> Result<()> {
    println!("tenants can choose among {} sets", Accepted::list_sets().len());
    let mut registry = Registry::default();

    for (tenant, set) in serde_json::from_str::<HashMap<String, SetId>>(CONFIGURATION)? {
        let fingerprint = registry.create_key(set)?;
        let key = registry.load_key(fingerprint)?;

        // A file arrives in two requests, and another thread serves the second.
        let mut upload = registry.start_upload(fingerprint)?;
        upload.update(b"release ");
        let worker = thread::spawn(move || {
            upload.update(b"1.4.2");
            upload.try_sign()
        });
        let signature = worker.join().expect("the worker does not panic")?;
        key.as_ref().verify_bytes(b"release 1.4.2", signature.as_ref())?;

        // Or the client hashes the file with the public key, and sends only that hash.
        let mut client = key.as_ref().stream();
        client.update(b"release 1.4.3");
        let mu = client.into_mu();
        key.as_ref().verify_mu(&mu, &key.sign_mu(&mu)?)?;

        println!(
            "{tenant}: {set}, key {fingerprint:.16}, {}-byte signatures",
            set.get_signature_len()
        );
        if let Err(error) = key.with_context(tenant.as_bytes()) {
            println!("  {error}");
        }
    }
    Ok(())
}
