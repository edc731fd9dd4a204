//! A file that is saved stays the file that it was.
#![cfg(unix)]

use crate::common::*;
use std::fs::{Permissions, set_permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::CommandExt;

const UNTIDY: &str = "{players: 'A, B', dealer: a, deal: {upcard: 9d}}\n";

#[test]
fn links_to_it_still_lead_to_it() {
    let folder = Folder::of(&[("a.yaml", UNTIDY), ("b.yaml", UNTIDY)]);
    let at = |name: &str| folder.0.path().join(name);
    symlink(at("a.yaml"), at("soft.yaml")).unwrap();
    std::fs::hard_link(at("b.yaml"), at("hard.yaml")).unwrap();
    assert_eq!(folder.run("fmt --write soft.yaml hard.yaml").status, 0);
    assert!(at("soft.yaml").is_symlink() && folder.read("a.yaml") != UNTIDY);
    assert_eq!((folder.read("b.yaml"), folder.0.path().read_dir().unwrap().count()), (folder.read("a.yaml"), 4));
}

#[test]
fn extended_attributes_such_as_access_lists_are_kept() {
    let folder = Folder::of(&[("game.yaml", UNTIDY)]);
    let file = folder.0.path().join("game.yaml");
    // Where the file system has no such attributes, there are none before or after.
    let before = xattr::set(&file, "user.club", b"Mylapore").ok().map(|()| b"Mylapore".to_vec());
    assert_eq!(folder.run("fmt --write game.yaml").status, 0);
    assert_ne!(folder.read("game.yaml"), UNTIDY);
    assert_eq!(xattr::get(&file, "user.club").ok().flatten(), before);
}

#[test]
fn a_dangling_link_and_a_read_only_file_are_refused() {
    let folder = Folder::of(&[("game.yaml", UNTIDY), ("locked.html", "mine")]);
    let at = |name: &str| folder.0.path().join(name);
    symlink(at("gone.html"), at("link.html")).unwrap();
    set_permissions(at("locked.html"), Permissions::from_mode(0o444)).unwrap();
    for page in ["link.html", "locked.html"] {
        assert_eq!(folder.run(&format!("replay game.yaml --html {page}")).status, 2, "{page}");
    }
    assert!(at("link.html").is_symlink() && !at("gone.html").exists() && folder.read("locked.html") == "mine");
}

#[test]
fn a_shared_file_keeps_its_owner_and_group_and_anothers_is_refused() {
    let folder = Folder::of(&[("by-root.yaml", UNTIDY), ("shared.yaml", UNTIDY), ("anothers.yaml", UNTIDY)]);
    let at = |name: &str| folder.0.path().join(name);
    if at("").metadata().unwrap().uid() != 0 {
        return eprintln!("skipped: only root can act as two users");
    }
    // The member may not be able to reach the binary where it was built.
    std::fs::copy(BINARY, at("vazhushal")).unwrap();
    set_permissions(at(""), Permissions::from_mode(0o777)).unwrap();
    let (owner, member, club) = (4001, 4002, 4000);
    for (name, mode, user, status) in
        [("by-root.yaml", 0o640, 0, 0), ("shared.yaml", 0o664, member, 0), ("anothers.yaml", 0o644, member, 2)]
    {
        chown(at(name), Some(owner), Some(club)).unwrap();
        set_permissions(at(name), Permissions::from_mode(mode)).unwrap();
        let mut format = std::process::Command::new(at("vazhushal"));
        let ran = finish(format.args(["fmt", "--write"]).arg(at(name)).uid(user).gid(club), "");
        let after = at(name).metadata().unwrap();
        assert_eq!((ran.status, after.uid(), after.gid(), after.mode() & 0o777), (status, owner, club, mode), "{name}");
        assert_eq!(folder.read(name) == UNTIDY, status != 0, "{name}");
    }
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 4);
}
