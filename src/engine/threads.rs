//! The threads that a run uses.

use rayon::{ThreadPool, ThreadPoolBuilder};
use std::thread::{self, JoinHandle};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Threads {
    /// A pool of the run's own, of so many threads or of the default number.
    OwnPool(Option<usize>),
    /// The `rayon` pool that the caller is in, or else the global one.
    CurrentPool,
    /// Only the thread that starts the run.
    Caller,
}

impl Threads {
    /// No more than `most`, for work that starts none itself.
    pub fn at_most(self, most: u64) -> Self {
        let most = usize::try_from(most).unwrap_or(usize::MAX);
        match self {
            Self::OwnPool(Some(1)) => Self::Caller,
            _ if most <= 1 => Self::Caller,
            Self::OwnPool(count) => {
                Self::OwnPool(Some(count.unwrap_or_else(default_count).min(most)))
            }
            Self::CurrentPool | Self::Caller => self,
        }
    }

    /// Calls `work` in the pool, with the number of threads that it may keep busy.
    pub fn install<T: Send>(self, work: impl FnOnce(usize) -> T + Send) -> T {
        match self {
            Self::OwnPool(count) => match build_pool(count.unwrap_or_else(default_count)) {
                Some(pool) => pool.install(|| work(pool.current_num_threads())),
                None => work(1),
            },
            Self::CurrentPool => work(rayon::current_num_threads()),
            Self::Caller => work(1),
        }
    }
}

/// Every core, or `RAYON_NUM_THREADS`, but no more than Slurm has granted.
pub(crate) fn default_count() -> usize {
    let variable = |name: &str| std::env::var(name).ok();
    let wanted = variable("RAYON_NUM_THREADS").as_deref().and_then(positive).unwrap_or_else(cores);
    wanted.min(granted_by_slurm(variable).unwrap_or(usize::MAX))
}

/// The CPUs of this task. Slurm names them only if they were asked for. Otherwise the tasks of a step
/// share those that the job has on the node.
fn granted_by_slurm(variable: impl Fn(&str) -> Option<String>) -> Option<usize> {
    let number = |name| positive(&variable(name)?);
    if let Some(asked_for) = number("SLURM_CPUS_PER_TASK") {
        return Some(asked_for);
    }
    // The numbers of the step's tasks on this node, with commas between them.
    let tasks = variable("SLURM_GTIDS").map_or(1, |tasks| tasks.split(',').count());
    Some((number("SLURM_CPUS_ON_NODE")? / tasks).max(1))
}

fn positive(text: &str) -> Option<usize> {
    text.trim().parse().ok().filter(|&count| count > 0)
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// A pool of `count` threads or, if the system will not give that many, of fewer. They give the
/// same result.
fn build_pool(mut count: usize) -> Option<ThreadPool> {
    while count > 0 {
        let mut started: Vec<JoinHandle<()>> = Vec::new();
        let built = ThreadPoolBuilder::new()
            .num_threads(count)
            .spawn_handler(|worker| {
                started.push(thread::Builder::new().spawn(|| worker.run())?);
                Ok(())
            })
            .build();
        if let Ok(pool) = built {
            return Some(pool);
        }
        // Their stacks may be what the next attempt needs.
        for thread in started {
            let _ = thread.join();
        }
        count = (count / 2).min(cores());
    }
    // This fails only where the thread is in a pool already, which then serves.
    ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().ok()
}

/// Runs `work` on `threads` threads of the current pool at once, of which the caller is one.
pub(crate) fn on_each(threads: usize, work: &(dyn Fn() + Sync)) {
    if threads <= 1 {
        return work();
    }
    rayon::scope(|scope| {
        for _ in 1..threads {
            scope.spawn(|_| work());
        }
        work();
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slurms_grant_is_known_whether_or_not_it_was_asked_for() {
        let granted = |variables: &[(&str, &str)]| {
            granted_by_slurm(|name| Some(variables.iter().find(|(own, _)| *own == name)?.1.into()))
        };
        assert_eq!(granted(&[]), None);
        assert_eq!(granted(&[("SLURM_CPUS_ON_NODE", "1"), ("SLURM_GTIDS", "0")]), Some(1));
        assert_eq!(granted(&[("SLURM_CPUS_ON_NODE", "8"), ("SLURM_GTIDS", "4,5,6,7")]), Some(2));
        assert_eq!(granted(&[("SLURM_CPUS_ON_NODE", "8"), ("SLURM_CPUS_PER_TASK", "3")]), Some(3));
    }
}
