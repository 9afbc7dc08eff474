//! Where no copy of the process is made and no crash is caught. A hang is still found.

use std::convert::Infallible;
use std::marker::PhantomData;

use super::stall::Stall;
use super::watchdog::{Member, Pace};

pub(crate) struct Fork<Question, Reply>(Infallible, PhantomData<fn(Question) -> Reply>);

impl<Question, Reply> Fork<Question, Reply> {
    pub(crate) fn start(_: Pace, _: &mut dyn FnMut(Question) -> Reply) -> Option<Self> {
        None
    }

    pub(crate) fn ask(self, _: &Question) -> Result<Reply, Stall> {
        match self.0 {}
    }
}

pub(crate) struct Standby<'a, Question, Reply>(PhantomData<fn(&'a Question) -> Reply>);

impl<'a, Question, Reply> Standby<'a, Question, Reply> {
    pub(crate) fn new(_: bool, _: &'a dyn Fn(Question) -> Reply) -> Self {
        Self(PhantomData)
    }

    pub(crate) fn ask(&self, _: &Question, _: bool) -> Option<Reply> {
        None
    }
}

pub(super) fn catch_crashes() {}

pub(super) fn freeze(_: &Member) {}
