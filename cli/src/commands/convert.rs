//! `sidhtool convert`.

use super::options::{KeyOptions, KeyOutput, require_party};
use crate::files::keys::KeyFile;
use crate::files::{Kind, Label};
use crate::status::usage;
use anyhow::{Context, Result};
use sidhtool_core::ParamSet;
use std::path::PathBuf;

/// Write a key or a ciphertext in another format
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sidhtool convert alice.pub --format hex
  sidhtool convert -p SIKEp434 --kind secret alice.hex -o alice.key")]
pub struct Convert {
    /// The key or ciphertext
    file: PathBuf,
    /// What a hex or raw file holds, if its length does not tell
    #[arg(long, value_enum)]
    kind: Option<Kind>,
    #[command(flatten)]
    output: KeyOutput,
    #[command(flatten)]
    keys: KeyOptions,
}

impl Convert {
    pub fn run(self) -> Result<()> {
        let file = KeyFile::read(&self.file, self.kind)?;
        let scheme = self.keys.scheme(&[&file])?;
        let (set, party) = (scheme.set(), self.keys.party(&file));
        let label = Label::new(set, party, self.kind.map_or_else(|| self.only_kind(&file, set), Ok)?);
        match label.kind {
            Kind::Public => {
                let key = file.public_key(set, require_party(set, party)?)?;
                scheme.validate(&key).context(file.name)?;
                self.output.save(label, key.as_bytes())
            }
            Kind::Secret => self.output.save(label, file.secret_key(set, require_party(set, party)?)?.as_bytes()),
            Kind::Ciphertext => self.output.save(label, file.ciphertext(set)?.as_bytes()),
        }
    }

    fn only_kind(&self, file: &KeyFile, set: ParamSet) -> Result<Kind> {
        let party = if file.label.is_none() { require_party(set, self.keys.party)? } else { None };
        match file.possible_kinds(set, party)?.as_slice() {
            [kind] => Ok(*kind),
            kinds => {
                let names: Vec<_> = kinds.iter().map(|kind| kind.name()).collect();
                usage!("{} could be a {}; add --kind", file.name, names.join(" or a "))
            }
        }
    }
}
