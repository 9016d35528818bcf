//! The files that commands write.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// Linux gives up on a chain of links at this length.
const MOST_LINKS: usize = 40;

/// A file to be written. Opening it shows that it can be, and nothing replaces what is at its
/// path until all of the new contents are there.
pub(super) struct Pending {
    path: PathBuf,
    target: Target,
}

enum Target {
    /// What this process already prints to, which must be written in order with the rest.
    Stdout,
    /// A device, a pipe or a descriptor, which is added to and never replaced.
    Stream,
    /// The file that the path leads to, which may not be there yet.
    File(PathBuf),
}

impl Pending {
    pub(super) fn open(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let is_input = |real: PathBuf| {
            inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == real))
        };
        let target = match path.canonicalize().is_ok_and(is_input) {
            true => Err(io::Error::other("this run reads it")),
            false => Target::of(path),
        };
        Ok(Self { target: target.map_err(|error| cannot_write(path, error))?, path: path.into() })
    }

    pub(super) fn write(self, contents: impl AsRef<[u8]>) -> Result<()> {
        let contents = contents.as_ref();
        let written = match &self.target {
            Target::Stdout => io::stdout().write_all(contents).and_then(|()| io::stdout().flush()),
            Target::Stream => OpenOptions::new()
                .append(true)
                .open(&self.path)
                .and_then(|mut stream| stream.write_all(contents)),
            Target::File(file) => replace(file, contents),
        };
        written.map_err(|error| cannot_write(&self.path, error))
    }
}

impl Target {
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
        tempfile::tempfile_in(folder_of(&file)).map_err(|error| error.kind())?;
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

/// Fills `new`, and gives it the permissions of the file that it is to replace.
fn fill(mut new: &File, old: &Path, contents: &[u8]) -> io::Result<()> {
    if let Ok(old) = fs::metadata(old) {
        // Only a member of the group may keep that, and the contents matter more.
        #[cfg(unix)]
        let _ =
            std::os::unix::fs::fchown(new, None, Some(std::os::unix::fs::MetadataExt::gid(&old)));
        new.set_permissions(old.permissions())?;
    }
    new.write_all(contents)
}

fn replace(file: &Path, contents: &[u8]) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    if replace_unnamed(file, contents).is_ok() {
        return Ok(());
    }
    let create = |path: &Path| File::create_new(path);
    let new =
        tempfile::Builder::new().make_in(folder_of(file), create).map_err(|error| error.kind())?;
    fill(new.as_file(), file, contents)?;
    Ok(new.persist(file).map(drop)?)
}

/// The new file has no name until it is complete, so Ctrl-C leaves nothing behind. Not every file
/// system can do that.
#[cfg(target_os = "linux")]
fn replace_unnamed(file: &Path, contents: &[u8]) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let new = File::from(open(folder_of(file), flags, Mode::from_raw_mode(0o666))?);
    fill(&new, file, contents)?;
    let unnamed = format!("/proc/self/fd/{}", new.as_raw_fd());
    let link = |name: &Path| Ok(linkat(CWD, &unnamed, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
    // A link cannot take the place of a file, but a renaming can.
    link(file)
        .or_else(|_| Ok(tempfile::Builder::new().make_in(folder_of(file), link)?.persist(file)?))
}

pub(super) fn cannot_write(path: &Path, error: io::Error) -> Error {
    Error::from(error).context(format_args!("cannot write {}", path.display()))
}
