//! Policies in Python, as the library's batch policies.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::intern;
use pyo3::prelude::*;
use std::sync::{Arc, OnceLock};
use tahur::slots::{BatchPlayer, BatchPolicy, StopRun};

/// The first exception that the policies of a run have raised.
#[derive(Clone, Default)]
pub struct Raised(Arc<OnceLock<PyErr>>);

impl Raised {
    /// Raises it again, if there is one.
    pub fn check(&self, py: Python) -> PyResult<()> {
        self.0.get().map_or(Ok(()), |exception| Err(exception.clone_ref(py)))
    }

    /// Calls into Python. An exception is kept, and stops the run.
    fn catch<T>(&self, call: impl FnOnce(Python) -> PyResult<T>) -> Result<T, StopRun> {
        Python::try_attach(call).ok_or(StopRun)?.map_err(|exception| {
            let _ = self.0.set(exception);
            StopRun
        })
    }
}

/// The policy whose players `make`, a user's class, builds.
pub fn of_class(name: &str, make: Py<PyAny>, raised: &Raised) -> BatchPolicy {
    let raised = raised.clone();
    BatchPolicy::new(name, move |setting, days, mut stream| {
        let seed = [stream.next_u64(), stream.next_u64()];
        let policy = raised.catch(|py| {
            let checked = py.import("tahur._policies")?.getattr("CheckedPolicy")?;
            Ok(checked.call1((&make, days, setting.machines(), setting.pulls(), seed))?.unbind())
        })?;
        Ok(Box::new(Player { policy, raised: raised.clone() }))
    })
}

struct Player {
    /// A `CheckedPolicy` of `_policies.py`.
    policy: Py<PyAny>,
    raised: Raised,
}

impl BatchPlayer for Player {
    fn choose(&mut self, pull: u32, machines: &mut [usize]) -> Result<(), StopRun> {
        self.raised.catch(|py| {
            let chosen = self.policy.bind(py).call_method1(intern!(py, "choose"), (pull,))?;
            let chosen: PyReadonlyArray1<i64> = chosen.extract()?;
            for (machine, &chosen) in machines.iter_mut().zip(chosen.as_slice()?) {
                *machine = chosen as usize;
            }
            Ok(())
        })
    }

    fn observe(&mut self, machines: &[usize], coins: &[f64]) -> Result<(), StopRun> {
        self.raised.catch(|py| {
            let chosen = PyArray1::from_iter(py, machines.iter().map(|&machine| machine as i64));
            let arguments = (chosen, PyArray1::from_slice(py, coins));
            self.policy.bind(py).call_method1(intern!(py, "observe"), arguments).map(drop)
        })
    }
}
