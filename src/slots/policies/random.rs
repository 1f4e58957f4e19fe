//! Any machine.

use super::exploring::{Explorer, LaneExplorer};
use crate::engine::Stream;
use crate::engine::simd::Backend;
use crate::slots::lanes::{ByDay, LanePolicy, Payouts};
use crate::slots::policy::{Policy, Prize, Setting};

pub(crate) struct Random(Explorer);

impl Random {
    pub fn new(setting: &Setting) -> Self {
        Self(Explorer::new(setting.machines()))
    }
}

impl Policy for Random {
    fn start_day(&mut self) {
        self.0.start_day();
    }

    #[inline]
    fn choose(&mut self, stream: &mut Stream) -> usize {
        self.0.choose(1.0, 0, stream)
    }

    #[inline]
    fn observe(&mut self, _: usize, _: Prize) {}
}

pub(crate) struct RandomLanes {
    explorer: LaneExplorer,
    never_pulled: ByDay<i32>,
}

impl RandomLanes {
    pub fn new(setting: &Setting, backend: Backend) -> Self {
        let explorer = LaneExplorer::new(setting.machines(), backend);
        Self { explorer, never_pulled: ByDay::all(0) }
    }
}

impl LanePolicy for RandomLanes {
    fn start_days(&mut self, streams: Vec<Stream>) {
        self.explorer.start_days(streams);
    }

    fn choose(&mut self, _: usize, machines: &mut ByDay<i32>) {
        self.explorer.choose(1.0, &self.never_pulled, machines);
    }

    fn observe(&mut self, _: &ByDay<i32>, _: &Payouts) {}
}
