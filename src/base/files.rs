//! The one way to the files that a config names: on the disk, or supplied by the program.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::error::{Error, Result};
use super::limits::Limit;

type Supplier = Rc<dyn Fn(&Path) -> Option<Vec<u8>>>;

thread_local! {
    static SUPPLIER: RefCell<Option<Supplier>> = const { RefCell::new(None) };
}

/// Puts back the supplier of an outer call, even after a panic.
struct OuterSupplier(Option<Supplier>);

impl Drop for OuterSupplier {
    fn drop(&mut self) {
        SUPPLIER.set(self.0.take());
    }
}

/// Does `work` with `read` in place of the disk, for the configs, maps and libraries that this thread
/// opens. `read` gives the bytes at a path, or `None` if there is no such file.
///
/// ```
/// let read = |path: &std::path::Path| path.ends_with("a.txt").then(|| b"S.G".to_vec());
/// let config = "board.file = 'a.txt'\nquery = { ask = 'path', piece = 'wazir' }";
/// let plan = wazir::with_files(read, || wazir::Registry::standard().parse(config))?;
/// assert_eq!(plan.run()?[0].cost(), Some(2.0));
/// # Ok::<(), wazir::Error>(())
/// ```
pub fn with_files<T>(
    read: impl Fn(&Path) -> Option<Vec<u8>> + 'static,
    work: impl FnOnce() -> T,
) -> T {
    let _outer = OuterSupplier(SUPPLIER.replace(Some(Rc::new(read))));
    work()
}

fn supplier() -> Option<Supplier> {
    SUPPLIER.with_borrow(Clone::clone)
}

pub(crate) fn exists(path: &Path) -> bool {
    supplier().map_or_else(|| path.exists(), |read| read(path).is_some())
}

/// A path that is the same for all the names of one file, as far as that can be told.
pub(crate) fn identity(path: &Path) -> PathBuf {
    let real = if supplier().is_none() { path.canonicalize().ok() } else { None };
    real.unwrap_or_else(|| path.into())
}

pub(crate) fn read_bytes(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    let name = path.display();
    let unread = |error: io::Error| Error::from(error).context(format_args!("cannot read {name}"));
    let check = |len: u64| limit.check(len).map_err(|error| error.context(&name));
    let bytes = if let Some(read) = supplier() {
        read(path).ok_or_else(|| unread(io::ErrorKind::NotFound.into()))?
    } else {
        let file = File::open(path).map_err(unread)?;
        let len = file.metadata().map_or(0, |metadata| metadata.len());
        let mut bytes = check(len).map(|()| Vec::with_capacity(len as usize))?;
        file.take(limit.most + 1).read_to_end(&mut bytes).map_err(unread)?;
        bytes
    };
    check(bytes.len() as u64).map(|()| bytes)
}
