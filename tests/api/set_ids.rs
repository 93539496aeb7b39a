//! Naming a set at run time.

use std::collections::HashSet;

use aimer::{
    AnySigningKey, Error, ParameterSet, SchemeId, SetId, SetList, SigningKeyOf, VerifyingKeyOf,
    faest, mqom, v3,
};

use crate::make_key;

type Current = (v3::Aimer128f, faest::v3::Faest, mqom::v3::Cat1Gf16FastCt);

#[test]
fn every_id_describes_its_set_and_parses_from_each_spelling() {
    fn describe_set<P: ParameterSet>(sets: &mut Vec<(SetId, String, [usize; 3], &str)>) {
        let lens = [P::SECRET_KEY_LEN, P::PUBLIC_KEY_LEN, P::SIGNATURE_LEN];
        sets.push((P::ID, format!("{}/{}", P::FORMAT, P::NAME), lens, std::any::type_name::<P>()));
    }
    let mut sets = Vec::new();
    for_each_set!(describe_set(&mut sets) in all);
    assert_eq!(sets.iter().map(|set| set.0).collect::<HashSet<_>>().len(), 108);

    for (id, text, lens, type_name) in sets {
        assert_eq!(id.to_string(), text);
        assert_eq!(
            [id.get_secret_key_len(), id.get_public_key_len(), id.get_signature_len()],
            lens
        );
        let scheme = id.get_scheme().to_string().to_lowercase();
        assert!(id.get_name().starts_with(&scheme), "{id}");
        let markers = [["128", "cat1", "-l1"], ["192", "cat3", "-l3"], ["256", "cat5", "-l5"]];
        let level =
            markers.iter().position(|markers| markers.iter().any(|marker| text.contains(marker)));
        assert_eq!(Some(id.get_security_bits()), level.map(|level| 128 + 64 * level), "{id}");

        let module = if id.get_scheme() == SchemeId::Aimer { String::new() } else { scheme + "::" };
        let path =
            format!("{module}{}::{}", id.get_format(), type_name.rsplit("::").next().unwrap());
        for spelling in
            [format!("aimer::{path}"), path, text.to_uppercase(), text.replace('/', " "), text]
        {
            assert_eq!(spelling.parse(), Ok(id), "{spelling}");
        }
        assert_eq!(serde_json::to_string(&id).unwrap(), format!("\"{id}\""));
        assert_eq!(postcard::from_bytes::<SetId>(&postcard::to_vec(&id).unwrap()).unwrap(), id);
    }
}

#[test]
fn a_key_stored_under_its_id_never_reloads_as_another_format() {
    let old = make_key::<faest::v2::Faest128f>();
    let (name, bytes) = (old.get_set_id().to_string(), old.to_bytes());
    assert!(SigningKeyOf::<Current>::from_bytes(&name, &bytes[..]).is_err());
    assert!(VerifyingKeyOf::<Current>::from_bytes(&name, &old.as_ref().to_bytes()).is_err());

    let key =
        SigningKeyOf::<(Current, faest::v2::Faest128f)>::from_bytes(&name, &bytes[..]).unwrap();
    assert_eq!([key.get_set_id(), key.as_ref().get_set_id()], [faest::v2::Faest128f::ID; 2]);
}

#[test]
fn a_list_takes_the_names_of_its_types() {
    let get_id =
        |name| SigningKeyOf::<Current>::from_seed(name, &[1; 32]).map(|key| key.get_set_id()).ok();
    for name in ["FaestEm128f", "faest::v3::FaestEm128f", "v3/faest_em_128f"] {
        assert_eq!(get_id(name), Some(faest::v3::FaestEm128f::ID), "{name}");
    }
    assert_eq!(get_id("Cat1Gf16FastCt"), Some(mqom::v3::Cat1Gf16FastCt::ID));
    for name in ["mqom::v3::Faest128f", "faest::v2::Faest128f", "v3/", "/", "::", ""] {
        assert_eq!(get_id(name), None, "{name}");
    }
    assert_eq!(AnySigningKey::generate("v3::Aimer192s").unwrap().name(), "aimer192s");
}

#[test]
fn an_unknown_name_gets_a_short_message_with_the_nearest() {
    for (name, nearest) in
        [("faest_em192", "v3/faest_em_192"), ("Cat1Gf16Fast", "v3/mqom3_cat1_gf16_fast_ct")]
    {
        let from_list = SigningKeyOf::<Current>::generate(name).unwrap_err();
        for message in
            [from_list, name.parse::<SetId>().unwrap_err()].map(|error| error.to_string())
        {
            assert!(
                message.contains(&format!("are {nearest}")) && message.len() < 160,
                "{message}"
            );
        }
    }
    let nearest = [("v3", "faest_128f"), ("v2", "faest_128f")];
    assert_eq!("faest_128f".parse::<SetId>(), Err(Error::UnknownSetId { nearest }));
    assert!("é".repeat(100_000).parse::<SetId>().unwrap_err().to_string().len() < 160);
}

#[test]
fn a_list_gives_each_set_once() {
    let sets: Vec<_> = <(v3::Aimer192f, v3::Aimer, faest::v2::Faest128s)>::list_sets().collect();
    assert_eq!(sets.len(), 7);
    assert_eq!(
        [sets[0], sets[1], sets[6]],
        [v3::Aimer192f::ID, v3::Aimer128f::ID, faest::v2::Faest128s::ID]
    );
}
