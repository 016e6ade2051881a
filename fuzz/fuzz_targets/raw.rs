//! Key files that hold the standard bytes.
#![no_main]

use sidhtool::files::keys::{Format, KeyFile};
use sidhtool::files::{Kind, Label, input};
use sidhtool_fuzz::{assert_round_trip, pick, read_as_every_kind, through_file};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((set, party, bytes)) = pick(data) else { return };
    if let Ok(file) = through_file(bytes, |path| KeyFile::read(path, None)) {
        read_as_every_kind(&file, set, party);
    }
    // Any bytes of the right length are a ciphertext, even if they look like text, unless they may hold a PEM block.
    let label = Label::new(set, party, Kind::Ciphertext);
    if let Some(ciphertext) = label.length().and_then(|length| bytes.get(..length))
        && !input::decode(ciphertext).contains("-----BEGIN ")
    {
        assert_round_trip(Format::Raw, label, ciphertext);
    }
});
