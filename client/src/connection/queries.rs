//! A cache of the server's answers for the screen on show.

use std::{
    any::{Any, TypeId},
    collections::HashMap,
};

use super::{Failure, Polled, Server, calls::Call};

type QueryKey = ((&'static str, Vec<u8>), TypeId);

/// A screen asks for what it shows in every frame. A call that no screen has asked for in a frame is
/// forgotten. So a covered screen costs the server nothing, and is up to date when it is uncovered.
pub struct Queries {
    server: Server,
    /// Each value is the `Polled` of its call.
    this_frame: HashMap<QueryKey, Box<dyn Any>>,
    last_frame: HashMap<QueryKey, Box<dyn Any>>,
}

impl Queries {
    pub fn new(server: &Server) -> Self {
        Self { server: server.clone(), this_frame: HashMap::new(), last_frame: HashMap::new() }
    }

    /// The newest answer to a call, which is repeated every few seconds. It is `None` until the
    /// first answer has come.
    pub fn poll<T: Clone + PartialEq + Send + 'static>(
        &mut self,
        call: Call<T>,
    ) -> Option<Result<T, Failure>> {
        let key = (call.key(), TypeId::of::<T>());
        let polled = self.this_frame.entry(key).or_insert_with_key(|key| {
            self.last_frame.remove(key).unwrap_or_else(|| Box::new(self.server.poll(call)))
        });
        polled.downcast_mut::<Polled<T>>()?.get().cloned()
    }

    /// Like `poll`, for something that a screen can do without.
    pub fn value<T: Clone + PartialEq + Send + 'static>(&mut self, call: Call<T>) -> Option<T> {
        self.poll(call)?.ok()
    }

    pub fn end_frame(&mut self) {
        self.last_frame = std::mem::take(&mut self.this_frame);
    }
}
