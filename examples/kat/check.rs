//! Comparing a user's records with this crate's answers.

use aimer::SetId;
use anyhow::{Result, anyhow, bail};
use indicatif::ProgressBar;

use crate::files::File;
use crate::parse::{Record, Response};

/// The first field of a record that differs, in the order in which they are checked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Difference {
    PublicKey,
    SecretKey,
    InvalidSignature,
    OtherSignature,
}

/// The set among `files` under which every record matches. Otherwise the error has the first
/// difference under the set that matched furthest.
pub fn check_response(response: &Response, files: &[File], bar: &ProgressBar) -> Result<SetId> {
    let mut failures = Vec::new();
    for file in select_candidates(response, files)? {
        let failure = response.records.iter().enumerate().find_map(|(index, record)| {
            bar.set_position(index as u64);
            Some((index, find_difference(file, record)?))
        });
        match failure {
            Some(failure) => failures.push((failure, file.set)),
            None => return Ok(file.set),
        }
    }
    let furthest = failures.iter().map(|&(failure, _)| failure).max();
    let (index, difference) = furthest.expect("there is a candidate");
    let sets = failures.iter().filter(|(failure, _)| Some(*failure) == furthest);
    let sets: Vec<_> = sets.map(|(_, set)| set.to_string()).collect();
    let description = match difference {
        Difference::PublicKey => "pk differs",
        Difference::SecretKey => "sk differs",
        Difference::InvalidSignature => "sm differs, and does not verify",
        Difference::OtherSignature => "sm differs, but verifies: its signer used other randomness",
    };
    Err(anyhow!("count = {}: {description} ({})", response.records[index].count, sets.join(" or ")))
}

/// The sets whose lengths fit the first record, starting with those that the title names.
fn select_candidates<'a>(response: &Response, files: &'a [File]) -> Result<Vec<&'a File>> {
    let Record { public_key, secret_key, signature, .. } = &response.records[0];
    let found_lens = [public_key.len(), secret_key.len(), signature.len()];
    let get_lens = |File { set, .. }: &File| {
        [set.get_public_key_len(), set.get_secret_key_len(), set.get_signature_len()]
    };
    let is_named = |file: &&File| {
        let title = file.format_title();
        response.comments.iter().any(|comment| comment.eq_ignore_ascii_case(&title))
    };

    let fitting = files.iter().filter(|file| get_lens(file) == found_lens);
    // Titles are not unique, and teams edit them, so they only order the attempts.
    let (mut candidates, unnamed): (Vec<_>, Vec<_>) = fitting.partition(is_named);
    candidates.extend(unnamed);
    if candidates.is_empty() {
        let description = format!("pk, sk and the signature have {found_lens:?} bytes");
        match files.iter().find(|file| files.len() == 1 || is_named(file)) {
            Some(file) => {
                bail!("{description}, but those of {} have {:?}", file.set, get_lens(file))
            }
            None => bail!("{description}, which fits no parameter set"),
        }
    }
    Ok(candidates)
}

fn find_difference(file: &File, record: &Record) -> Option<Difference> {
    let answer = (file.compute_answer)(&record.seed, &record.message);
    if answer.public_key != record.public_key {
        Some(Difference::PublicKey)
    } else if answer.secret_key != record.secret_key {
        Some(Difference::SecretKey)
    } else if (file.verify)(&record.public_key, &record.message, &record.signature).is_err() {
        Some(Difference::InvalidSignature)
    } else {
        (answer.signature != record.signature).then_some(Difference::OtherSignature)
    }
}
