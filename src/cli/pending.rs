//! The files that commands write.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::console::ResultStream;
use super::output_kind::OutputKind;
use super::signals;
use crate::base::{Error, Result};

/// Linux gives up on a chain of links at this length.
const MOST_LINKS: usize = 40;
/// The bytes written between two looks for a signal.
const CHUNK_BYTES: usize = 1 << 20;

/// A file to be written. Opening it shows that it can be, and nothing replaces what is at its
/// path until all of the new contents are there.
pub(super) struct Pending {
    path: PathBuf,
    target: OutputPlace,
}

enum OutputPlace {
    /// What this process already prints to, which must be written in order with the rest.
    Stdout,
    /// A device, a pipe or a descriptor, which is added to and never replaced.
    Stream,
    /// The file that the path leads to, which may not be there yet.
    File(PathBuf),
}

impl Pending {
    /// `inputs` are the files that the command reads.
    pub(super) fn open(path: &Path, kind: OutputKind, inputs: &[PathBuf]) -> Result<Self> {
        let target = OutputPlace::checked(path, kind, inputs);
        Ok(Self { target: target.map_err(|error| cannot_write(path, error))?, path: path.into() })
    }

    pub(super) fn write(self, contents: impl AsRef<[u8]>) -> Result<()> {
        let contents = contents.as_ref();
        let send = |stream: &mut dyn Write| {
            let mut results = ResultStream(stream);
            results.write_all(contents).and_then(|()| results.flush())
        };
        let append = || File::options().append(true).open(&self.path);
        let written = match &self.target {
            OutputPlace::Stdout => send(&mut io::stdout()),
            OutputPlace::Stream => append().and_then(|mut stream| send(&mut stream)),
            OutputPlace::File(file) => {
                signals::held_back(|| Ok(draft_of(file, contents)?.persist(file).map(drop)?))
            }
        };
        written.map_err(|error| cannot_write(&self.path, error.into()))
    }

    /// Refuses outputs of which one would replace another.
    pub(super) fn check_distinct<'a>(all: impl IntoIterator<Item = &'a Self>) -> Result<()> {
        let mut seen = BTreeSet::new();
        for Self { path, target } in all {
            let OutputPlace::File(file) = target else { continue };
            let folder = folder_of(file).canonicalize()?;
            if !seen.insert(folder.join(file.file_name().unwrap_or_default())) {
                let error = Error::new("this run writes it twice");
                return Err(cannot_write(path, error.help("give each output a name of its own")));
            }
        }
        Ok(())
    }
}

/// Writes a file that is not there yet: all of it, or nothing.
pub(super) fn write_new(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || Ok(draft_of(path, contents)?.persist_noclobber(path).map(drop)?);
    let written = check_folder(path).and_then(|()| Ok(signals::held_back(write)?));
    written.map_err(|error| cannot_write(path, error))
}

impl OutputPlace {
    fn checked(path: &Path, kind: OutputKind, inputs: &[PathBuf]) -> Result<Self> {
        let is_input = |real: PathBuf| {
            inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == real))
        };
        if path.canonicalize().is_ok_and(is_input) {
            return Err(Error::new("this run reads it"));
        }
        kind.check_name(path)?;
        let target = Self::of(path)?;
        if let Self::File(file) = &target {
            check_folder(file)?;
            kind.check_replaceable(file)?;
            tempfile::tempfile_in(folder_of(file)).map_err(without_path)?;
        }
        Ok(target)
    }

    fn of(path: &Path) -> io::Result<Self> {
        match fs::metadata(path) {
            Ok(existing) if existing.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Ok(existing) if is_stdout(&existing) => return Ok(Self::Stdout),
            Ok(existing) if existing.permissions().readonly() => {
                return Err(ErrorKind::PermissionDenied.into());
            }
            Ok(existing) if !existing.is_file() => return Ok(Self::Stream),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            Err(_) if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) => {
                return Err(ErrorKind::IsADirectory.into());
            }
            _ => {}
        }
        // Through a link, it is the file behind it that is replaced or made.
        let mut file = path.to_owned();
        for _ in 0..MOST_LINKS {
            if file.starts_with("/dev/fd") || file.starts_with("/proc") {
                return fs::metadata(path).map(|_| Self::Stream);
            }
            let Ok(behind) = fs::read_link(&file) else { break };
            file = folder_of(&file).join(behind);
        }
        Ok(Self::File(file))
    }
}

#[cfg(unix)]
fn is_stdout(file: &Metadata) -> bool {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;
    let stdout = io::stdout().as_fd().try_clone_to_owned().and_then(|fd| File::from(fd).metadata());
    stdout.is_ok_and(|stdout| (stdout.dev(), stdout.ino()) == (file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn is_stdout(_: &Metadata) -> bool {
    false
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn check_folder(file: &Path) -> Result<()> {
    let folder = folder_of(file);
    if folder.try_exists()? {
        return Ok(());
    }
    Err(Error::new(format!("there is no folder {}", folder.display()))
        .help("make the folder first, or choose another"))
}

/// A hidden file beside `file`, with its permissions and these `contents`. It is deleted when it is
/// dropped, so signals must be held back for as long as it lives.
fn draft_of(file: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    let create = |path: &Path| File::create_new(path);
    let draft = tempfile::Builder::new().make_in(folder_of(file), create).map_err(without_path)?;
    let mut new = draft.as_file();
    if let Ok(old) = fs::metadata(file) {
        // Only a member of the group may keep that, and the contents matter more.
        #[cfg(unix)]
        let _ =
            std::os::unix::fs::fchown(new, None, Some(std::os::unix::fs::MetadataExt::gid(&old)));
        new.set_permissions(old.permissions())?;
    }
    for chunk in contents.chunks(CHUNK_BYTES) {
        new.write_all(chunk)?;
        if signals::is_pending() {
            return Err(ErrorKind::Interrupted.into());
        }
    }
    Ok(draft)
}

/// The name of a temporary file would only puzzle.
fn without_path(error: io::Error) -> io::Error {
    error.kind().into()
}

fn cannot_write(path: &Path, error: Error) -> Error {
    error.context(format_args!("cannot write {}", path.display()))
}
