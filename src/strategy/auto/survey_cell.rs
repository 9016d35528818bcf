//! What the strategies measure of a space for one choice of `auto`'s, kept so that it is done once.

use std::any::Any;
use std::cell::OnceCell;

/// The first strategy that wants a survey makes it, and the one that is chosen may take it.
#[derive(Default)]
pub(crate) struct SurveyCell(OnceCell<Option<Box<dyn Any>>>);

impl SurveyCell {
    pub(crate) fn get_or_make<T: Any>(&self, make: impl FnOnce() -> Option<T>) -> Option<&T> {
        self.0.get_or_init(|| Some(Box::new(make()?))).as_ref()?.downcast_ref()
    }

    pub(crate) fn take<T: Any>(self) -> Option<Box<T>> {
        self.0.into_inner()??.downcast().ok()
    }
}
