//! `sidhtool convert`.

use super::options::{KeyOptions, KeyOutput};
use crate::files::Kind;
use crate::files::keys::{Encoding, Format, KeyFile};
use anyhow::{Context, Result};
use std::path::PathBuf;

/// Write a key or a ciphertext in another format or encoding
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sidhtool convert alice.pub --format hex
  sidhtool convert -p SIKEp434 --kind secret alice.hex -o alice.key
  sidhtool convert csidh.pub --format hex --encoding montgomery
  sidhtool convert -p CSIDH-512 --kind public --from-encoding montgomery circl.hex")]
#[command(mut_arg("encoding", |arg| arg.help("The encoding to write, for CSIDH in hex or raw")))]
pub struct Convert {
    /// The key or ciphertext
    file: PathBuf,
    /// What a hex or raw file holds, if its length does not tell
    #[arg(long, value_enum)]
    kind: Option<Kind>,
    /// The encoding to read, for CSIDH in hex or raw
    #[arg(long, value_enum, value_name = "ENCODING", default_value = "native")]
    from_encoding: Encoding,
    #[command(flatten)]
    output: KeyOutput,
    #[command(flatten)]
    keys: KeyOptions,
}

impl Convert {
    pub fn run(self) -> Result<()> {
        let file = KeyFile::read(&self.file, self.kind)?.in_encoding(self.from_encoding);
        let scheme = self.keys.scheme(&[&file])?;
        let set = scheme.set();
        self.from_encoding.check(set)?;
        self.from_encoding.check_has_effect(file.label.is_some())?;
        self.keys.encoding.check_has_effect(self.output.format == Format::Pem)?;
        let label = self.keys.label(&file, set, self.kind)?;
        let save = |bytes: &[u8]| self.output.save(self.keys.encoding, label, bytes);
        match label.kind {
            Kind::Public => {
                let key = file.public_key(set, label.party)?;
                scheme.validate(&key).context(file.name)?;
                save(key.as_bytes())
            }
            Kind::Secret => save(file.secret_key(set, label.party)?.as_bytes()),
            Kind::Ciphertext => save(file.ciphertext(set)?.as_bytes()),
        }
    }
}
