//! The problems and piece libraries that the build script found.

pub(crate) struct Bundled {
    pub(crate) name: &'static str,
    pub(crate) config: &'static str,
    /// The name and contents of each file under cases/.
    pub(crate) cases: &'static [(&'static str, &'static [u8])],
}

include!(concat!(env!("OUT_DIR"), "/bundle.rs"));
