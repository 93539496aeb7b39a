//! The known-answer files, in the layout of NIST's `PQCgenKAT_sign`.

use aimer::rand_core::Rng;
use aimer::{Error, ParameterSet, SchemeId, SetId, VerifyingKey, hazmat};

use crate::drbg::Drbg;

/// The records in a whole file.
pub const RECORDS: usize = 100;

/// The file of one format and parameter set. Only its two functions are compiled for each set.
#[derive(Clone, Copy)]
pub struct File {
    pub set: SetId,
    /// Generates a key and signs, with all randomness from `seed`.
    pub compute_answer: fn(seed: &[u8; 48], message: &[u8]) -> Answer,
    pub verify: Verify,
}

type Verify = fn(public_key: &[u8], message: &[u8], signature: &[u8]) -> Result<(), Error>;

pub struct Answer {
    pub public_key: Vec<u8>,
    pub secret_key: Vec<u8>,
    pub signature: Vec<u8>,
}

/// Adds the file of the set `P`.
pub fn add<P: ParameterSet>(files: &mut Vec<File>) {
    files.push(File {
        set: P::ID,
        compute_answer: |seed, message| {
            let rng = &mut Drbg::new(seed);
            let key = hazmat::generate::<P>(rng);
            Answer {
                public_key: key.as_ref().to_bytes().as_ref().into(),
                secret_key: key.to_bytes().as_ref().into(),
                signature: hazmat::sign(&key, rng, message).as_ref().into(),
            }
        },
        verify: |public_key, message, signature| {
            VerifyingKey::<P>::try_from(public_key)?.verify_bytes(message, signature)
        },
    });
}

impl File {
    /// The scheme's directory, which for AIMer is the top one.
    pub fn get_directory(&self) -> &'static str {
        match self.set.get_scheme() {
            SchemeId::Faest => "faest/",
            SchemeId::Mqom => "mqom/",
            _ => "",
        }
    }

    /// Its path within a directory of known answers.
    pub fn format_path(&self) -> String {
        format!("{}{}.rsp", self.get_directory(), self.set)
    }

    /// Upstream's first line, without its `#`.
    pub fn format_title(&self) -> String {
        let name = self.set.get_name();
        match (self.set.get_format(), name.split_once("_cat")) {
            (_, Some((version, rest))) => {
                format!("{}-L{}", version.to_uppercase(), rest.replace('_', "-"))
            }
            ("v1", _) => format!("AIMer-L{}", &name["aimer-l".len()..][..1]),
            ("v2", _) => name.into(),
            _ => name.replace("aimer", "aimer-"),
        }
    }

    /// The text of the title and then of each record, whose signature is verified on the way.
    pub fn generate_parts(&self, record_count: usize) -> impl Iterator<Item = String> {
        let mut requests = Drbg::new(&std::array::from_fn(|i| i as u8));
        let records = (0..record_count).map(move |count| {
            let (mut seed, mut message) = ([0; 48], vec![0; 33 * (count + 1)]);
            requests.fill_bytes(&mut seed);
            requests.fill_bytes(&mut message);
            let answer = (self.compute_answer)(&seed, &message);
            (self.verify)(&answer.public_key, &message, &answer.signature)
                .expect("a key's own signature");

            let signed_message = [&message[..], &answer.signature].concat();
            let fields = [
                ("count", count.to_string()),
                ("seed", hex::encode_upper(seed)),
                ("mlen", message.len().to_string()),
                ("msg", hex::encode_upper(&message)),
                ("pk", hex::encode_upper(answer.public_key)),
                ("sk", hex::encode_upper(answer.secret_key)),
                ("smlen", signed_message.len().to_string()),
                ("sm", hex::encode_upper(&signed_message)),
            ];
            fields.map(|(label, value)| format!("{label} = {value}\n")).concat() + "\n"
        });
        [format!("# {}\n\n", self.format_title())].into_iter().chain(records)
    }
}
