//! The `sidhtool` binary, run as users run it.

mod bench;
mod files;
mod gates;
mod kat;
mod keys;
mod manual;
mod reports;
mod sandbox;
