//! Key files that name their own content.
#![no_main]

use sidhtool::files::keys::{Format, KeyFile};
use sidhtool_fuzz::{assert_round_trip, read_as_every_kind, through_file};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(file) = through_file(data, |path| KeyFile::read(path, None)) else { return };
    let Some(label) = file.label else { return };
    read_as_every_kind(&file, label.set, label.party);
    assert_round_trip(Format::Pem, label, &file.bytes(label).unwrap());
});
