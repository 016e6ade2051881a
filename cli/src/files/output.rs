//! Writes that happen completely or not at all.
//!
//! A file is written beside its destination under a temporary name, and renamed once it is safely on disk.

use super::is_standard_stream;
use crate::console;
use crate::status::usage;
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::fs::{self, File, TryLockError};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use tempfile::{NamedTempFile, TempPath};
use zeroize::Zeroizing;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Privacy {
    Public,
    /// Mode 0600.
    Secret,
}

pub struct Content {
    pub bytes: Zeroizing<Vec<u8>>,
    pub privacy: Privacy,
    pub is_binary: bool,
}

impl Content {
    pub fn text(text: String) -> Self {
        Self { bytes: text.into_bytes().into(), privacy: Privacy::Public, is_binary: false }
    }
}

/// Writes every file or none. What goes to a stream cannot be taken back, so it goes last.
pub fn save(outputs: &[(&Path, Content)], force: bool) -> Result<()> {
    let mut sinks: Vec<(Sink, &Content)> = Vec::new();
    for (path, content) in outputs {
        let sink = Sink::create(path, content.privacy, force)?;
        if content.is_binary && sink.is_terminal() {
            usage!("raw bytes would garble the terminal; use -o FILE, a pipe or --format hex");
        }
        if sink.destination().is_some() && sinks.iter().any(|(other, _)| other.destination() == sink.destination()) {
            usage!("{} is named for two outputs", path.display());
        }
        sinks.push((sink, content));
    }
    let (mut files, streams): (Vec<_>, Vec<_>) = sinks.into_iter().partition(|(sink, _)| sink.destination().is_some());
    // Everything slow comes first, so that the renames follow each other at once.
    files.iter_mut().try_for_each(|(sink, content)| sink.write(&content.bytes).and_then(|()| sink.sync()))?;
    let turn = files.first().filter(|_| force).and_then(|(sink, _)| wait_for_turn(folder_of(sink.destination()?)));
    let changes = files.into_iter().map(|(sink, _)| sink.commit()).collect::<Result<Vec<_>>>()?;
    drop(turn);
    streams.into_iter().try_for_each(|(mut sink, content)| sink.write(&content.bytes))?;
    changes.into_iter().flatten().for_each(Change::keep);
    Ok(())
}

/// Locks the folder, so that two commands which replace the same files cannot end with one file of each.
/// Some systems have no such locks, and another program may hold this one for long, so it is not insisted on.
fn wait_for_turn(folder: &Path) -> Option<File> {
    let (folder, started) = (File::open(folder).ok()?, Instant::now());
    while matches!(folder.try_lock(), Err(TryLockError::WouldBlock)) && started.elapsed() < Duration::from_secs(2) {
        std::thread::sleep(Duration::from_millis(1));
    }
    Some(folder)
}

/// Fails as [`save`] would, before long work is spent on the content.
pub fn check_writable(path: &Path, force: bool) -> Result<()> {
    Sink::create(path, Privacy::Secret, force).map(drop)
}

/// One output that is written piece by piece.
pub struct Sink {
    name: PathBuf,
    target: Target,
}

enum Target {
    Stdout,
    /// A device or a pipe, which a rename would destroy.
    Device(File),
    Staged {
        file: NamedTempFile,
        destination: PathBuf,
        force: bool,
    },
}

impl Sink {
    pub fn create(path: &Path, privacy: Privacy, force: bool) -> Result<Self> {
        let target = Target::open(path, privacy, force).with_context(|| cannot_write(path))?;
        Ok(Self { name: path.to_owned(), target })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let file = match &mut self.target {
            Target::Stdout => return console::print(bytes),
            Target::Device(file) => file,
            Target::Staged { file, .. } => file.as_file_mut(),
        };
        file.write_all(bytes).with_context(|| cannot_write(&self.name))
    }

    /// Puts the file in place. A sink that is dropped instead leaves nothing behind.
    pub fn finish(self) -> Result<()> {
        self.sync()?;
        self.commit().map(|change| change.into_iter().for_each(Change::keep))
    }

    fn sync(&self) -> Result<()> {
        let Target::Staged { file, .. } = &self.target else { return Ok(()) };
        file.as_file().sync_all().with_context(|| cannot_write(&self.name))
    }

    fn commit(self) -> Result<Option<Change>> {
        let Target::Staged { file, destination, force } = self.target else { return Ok(None) };
        Change::make(file, destination, force).map(Some).with_context(|| cannot_write(&self.name))
    }

    fn destination(&self) -> Option<&Path> {
        if let Target::Staged { destination, .. } = &self.target { Some(destination) } else { None }
    }

    fn is_terminal(&self) -> bool {
        match &self.target {
            Target::Stdout => io::stdout().is_terminal(),
            Target::Device(file) => file.is_terminal(),
            Target::Staged { .. } => false,
        }
    }
}

impl Target {
    fn open(path: &Path, privacy: Privacy, force: bool) -> Result<Self> {
        if is_standard_stream(path) {
            return Ok(Self::Stdout);
        }
        let destination = match fs::metadata(path) {
            Ok(found) if found.is_dir() => bail!("it is a folder"),
            Ok(found) if !found.is_file() => return Ok(Self::Device(File::options().write(true).open(path)?)),
            Ok(_) if !force => return Err(already_exists()),
            // Through any link, so that the link survives.
            Ok(_) => path.canonicalize()?,
            Err(_) => {
                ensure!(!path.to_string_lossy().ends_with(std::path::is_separator), "it names a folder");
                folder_of(path).canonicalize()?.join(path.file_name().context("it has no file name")?)
            }
        };
        let file = temporary().make_in(folder_of(&destination), |path| create_new(path, privacy))?;
        Ok(Self::Staged { file, destination, force })
    }
}

/// A file that is in place, and is taken back when this is dropped.
struct Change {
    /// `None` once the change is kept.
    destination: Option<PathBuf>,
    previous: Option<TempPath>,
}

impl Change {
    fn make(file: NamedTempFile, destination: PathBuf, force: bool) -> Result<Self> {
        let previous = (force && destination.exists()).then(|| back_up(&destination)).transpose()?;
        // Of two processes that race for a new name, `persist_noclobber` lets exactly one win.
        match if force { file.persist(&destination) } else { file.persist_noclobber(&destination) } {
            Ok(_) => Ok(Self { destination: Some(destination), previous }),
            Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => Err(already_exists()),
            Err(failure) => Err(failure.error.into()),
        }
    }

    fn keep(mut self) {
        self.destination = None;
    }
}

impl Drop for Change {
    fn drop(&mut self) {
        let Some(destination) = &self.destination else { return };
        match self.previous.take().map(|previous| previous.persist(destination)) {
            None => drop(fs::remove_file(destination)),
            Some(Ok(())) => {}
            Some(Err(mut failure)) => {
                failure.path.disable_cleanup(true);
                console::error(&anyhow!("the previous {} is now {}", destination.display(), failure.path.display()));
            }
        }
    }
}

fn back_up(original: &Path) -> io::Result<TempPath> {
    let link_or_copy = |backup: &Path| {
        // FAT and some network file systems have no hard links.
        fs::hard_link(original, backup)
            .or_else(|_| io::copy(&mut File::open(original)?, &mut create_new(backup, Privacy::Secret)?).map(drop))
    };
    Ok(temporary().make_in(folder_of(original), link_or_copy)?.into_temp_path())
}

fn create_new(path: &Path, privacy: Privacy) -> io::Result<File> {
    let mut options = File::options();
    if privacy == Privacy::Secret {
        // On Windows a file takes its folder's permissions.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options.write(true).create_new(true).open(path)
}

fn temporary() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".sidhtool-");
    builder
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn already_exists() -> anyhow::Error {
    anyhow!("it already exists; choose another name, or replace it with --force")
}
