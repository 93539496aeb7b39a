//! Key files by path: who can read them, and what a failure leaves.

use std::fs::{self, Permissions};
use std::io::{ErrorKind, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown, symlink};
use std::path::Path;
use std::process::Command;

use aimer::pkcs8::{
    DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey, LineEnding,
};
use aimer::v3::Aimer128f;
use aimer::{AnySigningKey, AnyVerifyingKey, Error, SigningKey};

use crate::make_key;
use crate::subprocess::{assert_child_passes, get_child_path, rerun_test};

/// Returns whether it succeeded.
type Writer = fn(&Path) -> bool;

fn make_any_key() -> AnySigningKey {
    make_key::<Aimer128f>().into()
}

const SECRET_WRITERS: [Writer; 6] = [
    |path| make_key::<Aimer128f>().write_pkcs8_pem_file(path, LineEnding::LF).is_ok(),
    |path| make_key::<Aimer128f>().write_pkcs8_der_file(path).is_ok(),
    |path| make_key::<Aimer128f>().write_encrypted_pem_file(path, "words", LineEnding::LF).is_ok(),
    |path| make_any_key().write_pkcs8_pem_file(path, LineEnding::LF).is_ok(),
    |path| make_any_key().write_pkcs8_der_file(path).is_ok(),
    |path| make_any_key().write_encrypted_pem_file(path, "words", LineEnding::LF).is_ok(),
];

const PUBLIC_WRITERS: [Writer; 2] = [
    |path| make_any_key().as_ref().write_public_key_pem_file(path, LineEnding::LF).is_ok(),
    |path| make_key::<Aimer128f>().as_ref().write_public_key_der_file(path).is_ok(),
];

fn get_mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().mode() & 0o777
}

fn write_old_file(path: &Path, mode: u32) {
    fs::write(path, "the old key").unwrap();
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

#[test]
fn only_its_owner_can_read_a_secret_key() {
    for write in SECRET_WRITERS {
        let directory = tempfile::tempdir().unwrap();
        let [new, old] = ["new", "old"].map(|name| directory.path().join(name));
        write_old_file(&old, 0o644);
        let mut opened_earlier = fs::File::open(&old).unwrap();

        assert!(write(&new) && write(&old));
        assert_eq!([get_mode(&new), get_mode(&old)], [0o600; 2]);
        assert_eq!(std::io::read_to_string(&mut opened_earlier).unwrap(), "the old key");
        assert_eq!(fs::read_dir(&directory).unwrap().count(), 2);
    }
}

#[test]
fn a_public_key_keeps_its_mode() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("key.pub");
    for write in PUBLIC_WRITERS {
        write_old_file(&path, 0o664);
        assert!(write(&path));
        assert_eq!(get_mode(&path), 0o664);
    }
    assert_eq!(AnyVerifyingKey::read_der_file(&path).as_ref(), Ok(make_any_key().as_ref()));
}

#[test]
fn a_failed_write_leaves_the_old_key() {
    if let Some(path) = get_child_path() {
        return assert!(SECRET_WRITERS.iter().chain(&PUBLIC_WRITERS).all(|write| !write(&path)));
    }
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("key");
    write_old_file(&path, 0o600);
    assert_child_passes("trap '' XFSZ; ulimit -f 0; exec \"$@\"", &path);
    assert_eq!(fs::read_to_string(&path).unwrap(), "the old key");
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 1);
}

/// SIGXFSZ kills the child inside its first `write`.
#[cfg(target_os = "linux")]
#[test]
fn a_killed_process_leaves_no_file() {
    if let Some(path) = get_child_path() {
        return make_any_key().write_pkcs8_pem_file(path, LineEnding::LF).unwrap();
    }
    for has_old_file in [false, true] {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("key");
        if has_old_file {
            write_old_file(&path, 0o600);
        }
        let output = rerun_test("ulimit -c 0; ulimit -f 0; exec \"$@\"", &path);
        assert_eq!(output.status.code(), None, "{output:?}");
        assert_eq!(fs::read_dir(&directory).unwrap().count(), usize::from(has_old_file));
    }
}

#[test]
fn a_descriptor_is_appended_to() {
    let pem = make_any_key().to_pkcs8_pem(LineEnding::LF).unwrap();
    if get_child_path().is_some() {
        for path in ["/dev/stdout", "/dev/stderr", "/dev/fd/5"] {
            make_any_key().write_pkcs8_pem_file(path, LineEnding::LF).unwrap();
        }
        return;
    }
    for (redirection, start) in [(">>", "the log\n"), (">", "\nrunning")] {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("log");
        fs::write(&path, "the log\n").unwrap();
        rerun_test(&format!("exec \"$@\" {redirection} \"$AIMER_TEST_PATH\" 2>&1 5>&1"), &path);
        let log = fs::read_to_string(&path).unwrap();
        assert!(log.starts_with(start) && log.contains("ok. 1 passed"), "{log}");
        // Without `>>`, descriptor 5 keeps its key only if the system lets it be duplicated.
        assert!(log.contains(&pem.repeat(if redirection == ">>" { 3 } else { 2 })), "{log}");
        assert_eq!(fs::read_dir(&directory).unwrap().count(), 1);
    }
}

#[test]
fn a_public_key_never_replaces_a_secret_key() {
    let directory = tempfile::tempdir().unwrap();
    let [path, link] = ["key", "link"].map(|name| directory.path().join(name));
    symlink("key", &link).unwrap();
    for write_secret in SECRET_WRITERS {
        assert!(write_secret(&path));
        let before = fs::read(&path).unwrap();
        assert!(PUBLIC_WRITERS.iter().all(|write| !write(&path) && !write(&link)));
        assert_eq!(fs::read(&path).unwrap(), before);
    }
    assert_eq!(make_any_key().as_ref().write_der_file(&path), Err(Error::WouldReplaceSecretKey));
}

#[test]
fn creating_never_replaces() {
    type Creator = fn(&Path) -> Result<(), Error>;
    let creators: [(Creator, u32); 4] = [
        (|path| make_any_key().create_pem_file(path, LineEnding::LF), 0o600),
        (|path| make_any_key().create_encrypted_pem_file(path, "words", LineEnding::LF), 0o600),
        (|path| make_key::<Aimer128f>().create_pem_file(path, LineEnding::LF), 0o600),
        (|path| make_any_key().as_ref().create_pem_file(path, LineEnding::LF), 0o666),
    ];
    for (create, widest_mode) in creators {
        let directory = tempfile::tempdir().unwrap();
        let [path, link] = ["key", "link"].map(|name| directory.path().join(name));
        symlink("missing", &link).unwrap();
        assert_eq!((create(&path), get_mode(&path) & !widest_mode), (Ok(()), 0));
        let before = fs::read(&path).unwrap();
        assert!(before.starts_with(b"-----BEGIN "));
        for taken in [&path, &link] {
            assert!(matches!(create(taken), Err(Error::Io { kind: ErrorKind::AlreadyExists, .. })));
        }
        assert_eq!(
            (fs::read(&path).unwrap(), fs::read_dir(&directory).unwrap().count()),
            (before, 2)
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_io_error() {
    for result in [
        make_any_key().write_pem_file("/dev/full", LineEnding::LF),
        make_any_key().as_ref().write_der_file("/dev/full"),
    ] {
        assert!(
            matches!(result, Err(Error::Io { kind: ErrorKind::StorageFull, .. })),
            "{result:?}"
        );
    }
}

#[test]
#[ignore = "needs root"]
fn a_secret_key_keeps_its_owner_except_in_a_shared_directory() {
    const OTHER_USER: u32 = 4242;
    let make_directory = |mode: u32| {
        let directory = tempfile::tempdir().unwrap();
        fs::set_permissions(&directory, Permissions::from_mode(mode)).unwrap();
        directory
    };
    let change_owner = |path: &Path| lchown(path, Some(OTHER_USER), Some(OTHER_USER)).unwrap();
    for write in SECRET_WRITERS {
        let (service, shared) = (make_directory(0o700), make_directory(0o1777));
        change_owner(service.path());
        for (directory, expected_owner) in [(&service, OTHER_USER), (&shared, 0)] {
            let path = directory.path().join("key");
            write_old_file(&path, 0o666);
            change_owner(&path);
            assert!(write(&path));
            assert_eq!(
                (fs::metadata(&path).unwrap().uid(), get_mode(&path)),
                (expected_owner, 0o600)
            );
        }

        // Nor does it go through the other user's link, or into that user's pipe.
        let [link, pipe] = ["link", "pipe"].map(|name| shared.path().join(name));
        symlink(service.path().join("key"), &link).unwrap();
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        for path in [link, pipe] {
            change_owner(&path);
            assert!(!write(&path));
        }
    }
}

#[test]
fn a_link_is_followed_and_kept() {
    let directory = tempfile::tempdir().unwrap();
    let [link, target] = ["current", "key-2"].map(|name| directory.path().join(name));
    symlink("key-2", &link).unwrap();
    for _before_and_after_the_target_exists in 0..2 {
        make_any_key().write_pkcs8_pem_file(&link, LineEnding::LF).unwrap();
        assert!(link.is_symlink());
        assert_eq!(
            (AnySigningKey::read_pem_file(&target), get_mode(&target)),
            (Ok(make_any_key()), 0o600)
        );
    }
}

#[test]
fn pipes_are_read_and_written() {
    let (mut reader, writer) = std::io::pipe().unwrap();
    make_any_key()
        .write_pkcs8_pem_file(format!("/dev/fd/{}", writer.as_raw_fd()), LineEnding::LF)
        .unwrap();
    drop(writer);
    let mut pem = b"a long comment\n".repeat(300);
    reader.read_to_end(&mut pem).unwrap();

    let (reader, mut writer) = std::io::pipe().unwrap();
    writer.write_all(&pem).unwrap();
    drop(writer);
    assert_eq!(
        AnySigningKey::read_pem_file(format!("/dev/fd/{}", reader.as_raw_fd())),
        Ok(make_any_key())
    );
}

#[test]
fn endless_and_huge_files_are_rejected() {
    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len(1 << 33).unwrap();
    for path in [Path::new("/dev/zero"), huge.path()] {
        assert_eq!(AnySigningKey::read_pem_file(path), Err(Error::FileTooLarge));
        assert_eq!(AnyVerifyingKey::read_der_file(path), Err(Error::FileTooLarge));
        assert_eq!(AnySigningKey::read_encrypted_pem_file(path, ""), Err(Error::FileTooLarge));
        for message in [
            SigningKey::<Aimer128f>::read_pkcs8_pem_file(path).unwrap_err().to_string(),
            SigningKey::<Aimer128f>::read_pkcs8_der_file(path).unwrap_err().to_string(),
            AnyVerifyingKey::read_public_key_pem_file(path).unwrap_err().to_string(),
            AnyVerifyingKey::read_public_key_der_file(path).unwrap_err().to_string(),
        ] {
            assert!(message.contains("too long"), "{message}");
        }
    }
}

#[test]
fn the_system_s_reason_is_given() {
    let directory = tempfile::tempdir().unwrap();
    let missing = AnySigningKey::read_pem_file(directory.path().join("missing")).unwrap_err();
    assert!(matches!(missing, Error::Io { kind: ErrorKind::NotFound, .. }));
    assert!(missing.to_string().contains("No such file"), "{missing}");
    let on_directory = make_any_key().write_encrypted_pem_file(&directory, "words", LineEnding::LF);
    assert!(matches!(on_directory, Err(Error::Io { kind: ErrorKind::IsADirectory, .. })));
}
