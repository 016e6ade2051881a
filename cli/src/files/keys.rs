//! Keys and ciphertexts in PEM, hex or raw files.

use super::output::{Content, Privacy};
use super::{Kind, Label, hex, input, pem};
use anyhow::{Context, Result, bail, ensure};
use sidhtool_core::{Ciphertext, ParamSet, Party, PublicKey, SecretKey};
use std::path::Path;
use zeroize::Zeroizing;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Base64, under a header that names the set and the kind
    Pem,
    /// The standard bytes, as one line of hex
    Hex,
    /// The standard bytes
    Raw,
}

impl Format {
    pub fn encode(self, label: Label, bytes: &[u8]) -> Content {
        let bytes = match self {
            Self::Pem => pem::encode(label, bytes),
            Self::Hex => hex::line(bytes),
            Self::Raw => bytes.to_vec().into(),
        };
        let privacy = if label.kind == Kind::Secret { Privacy::Secret } else { Privacy::Public };
        Content { bytes, privacy, is_binary: self == Self::Raw }
    }
}

/// A file that has been read, but not yet matched with a parameter set.
pub struct KeyFile {
    pub name: String,
    /// Only PEM has one.
    pub label: Option<Label>,
    /// The body of the PEM block, or else the whole file.
    bytes: Zeroizing<Vec<u8>>,
}

impl KeyFile {
    /// Of several PEM blocks, takes the one of the wanted kind.
    pub fn read(path: &Path, wanted: Option<Kind>) -> Result<Self> {
        let (name, bytes) = (input::name(path), input::read_bytes(path)?);
        ensure!(!bytes.is_empty(), "{name} is empty");
        let mut blocks = pem::decode(&Zeroizing::new(input::decode(&bytes))).context(name.clone())?;
        let Some(first) = blocks.first().map(|block| block.label) else { return Ok(Self { name, label: None, bytes }) };
        if let Some(kind) = wanted {
            blocks.retain(|block| block.label.kind == kind);
            ensure!(!blocks.is_empty(), "{name}: found a {first}, but expected a {}", kind.name());
        }
        ensure!(blocks.len() == 1, "{name}: found {} PEM blocks that would do, but expected one", blocks.len());
        let block = blocks.remove(0);
        Ok(Self { name, label: Some(block.label), bytes: block.bytes })
    }

    /// The standard bytes, whatever the format. Their length is not yet checked.
    pub fn bytes(&self, expected: Label) -> Result<Zeroizing<Vec<u8>>> {
        if let Some(found) = self.label {
            ensure!(found == expected, "found a {found}, but expected a {expected}");
            return Ok(self.bytes.clone());
        }
        let text = Zeroizing::new(input::decode(&self.bytes));
        let is_text = text.chars().all(|c| c.is_ascii_graphic() || c.is_whitespace());
        // Any bytes of the right length are a ciphertext, even if they happen to be letters.
        let is_raw_ciphertext = expected.kind == Kind::Ciphertext && expected.length() == Some(self.bytes.len());
        if is_text && !is_raw_ciphertext {
            hex::decode(&text).context("it has no PEM header, and is not hex")
        } else {
            Ok(self.bytes.clone())
        }
    }

    fn parse<T>(&self, label: Label, parse: impl FnOnce(&[u8]) -> Result<T, sidhtool_core::Error>) -> Result<T> {
        self.bytes(label).and_then(|bytes| Ok(parse(&bytes)?)).context(self.name.clone())
    }

    pub fn public_key(&self, set: ParamSet, party: Option<Party>) -> Result<PublicKey> {
        self.parse(Label::new(set, party, Kind::Public), |bytes| PublicKey::from_bytes(set, party, bytes))
    }

    pub fn secret_key(&self, set: ParamSet, party: Option<Party>) -> Result<SecretKey> {
        self.parse(Label::new(set, party, Kind::Secret), |bytes| SecretKey::from_bytes(set, party, bytes))
    }

    pub fn ciphertext(&self, set: ParamSet) -> Result<Ciphertext> {
        self.parse(Label::new(set, None, Kind::Ciphertext), |bytes| Ciphertext::from_bytes(set, bytes))
    }

    /// The kinds that the file could hold: the one in its label, or else those of its length.
    pub fn possible_kinds(&self, set: ParamSet, party: Option<Party>) -> Result<Vec<Kind>> {
        if let Some(label) = self.label {
            return Ok(vec![label.kind]);
        }
        let found = self.bytes(Label::new(set, party, Kind::Public)).context(self.name.clone())?.len();
        let lengths = Kind::ALL.into_iter().filter_map(|kind| Some((kind, Label::new(set, party, kind).length()?)));
        let kinds: Vec<_> = lengths.clone().filter(|&(_, length)| length == found).map(|(kind, _)| kind).collect();
        if kinds.is_empty() {
            let lengths: Vec<_> = lengths.map(|(kind, length)| format!("a {} has {length}", kind.name())).collect();
            bail!("{}: found {found} bytes, but in {set} {}", self.name, lengths.join(", "));
        }
        Ok(kinds)
    }
}
