//! Records the commit and the compiler, which benchmark reports name.

use std::path::Path;
use std::process::Command;

fn first_line(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8(output.stdout).ok()?.lines().next()?.to_owned())
}

fn main() {
    // A packaged crate may be unpacked inside somebody else's repository, whose commit is not ours.
    let git = |arguments| Path::new("../.git").exists().then(|| first_line("git", arguments)).flatten();
    let commit = git(&["rev-parse", "--short=12", "HEAD"]);
    let rustc = std::env::var("RUSTC").ok().and_then(|rustc| first_line(&rustc, &["--version"]));
    println!("cargo::rustc-env=SIDHTOOL_COMMIT={}", commit.as_deref().unwrap_or("unknown"));
    println!("cargo::rustc-env=SIDHTOOL_RUSTC={}", rustc.as_deref().unwrap_or("unknown"));
    let history = git(&["rev-parse", "--git-path", "logs/HEAD"]).filter(|log| Path::new(log).exists());
    println!("cargo::rerun-if-changed={}", history.as_deref().unwrap_or("build.rs"));
}
