//! The value of `--shard`.

use crate::engine::Shard;

/// The variables in which each launcher gives a process its rank and the number of ranks. Slurm
/// sets `SLURM_NTASKS` in a batch script too, where there is only one process, so it will not do.
const LAUNCHERS: [(&str, &str); 4] = [
    ("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
    ("PMI_RANK", "PMI_SIZE"),
    ("MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"),
    ("SLURM_PROCID", "SLURM_STEP_NUM_TASKS"),
];

/// Reads `I/N`, or `mpi` for the rank that a launcher gave this process.
pub(super) fn read(text: &str) -> Result<Shard, String> {
    let of = |index: &str, count: &str| {
        Shard::new(index.trim().parse().ok()?, count.trim().parse().ok()?)
    };
    let shard = if text.eq_ignore_ascii_case("mpi") {
        let variable = |name| std::env::var(name).ok();
        let found = LAUNCHERS.iter().find_map(|&(rank, size)| variable(rank).zip(variable(size)));
        let (rank, size) =
            found.ok_or("no rank is set; start the program with mpirun or srun, or give I/N")?;
        of(&rank, &size)
    } else {
        text.split_once('/').and_then(|(index, count)| of(index, count))
    };
    shard.ok_or_else(|| {
        format!("expected I/N with I from 0 to N-1 and N at most {}, as in 0/4", Shard::MAX_COUNT)
    })
}
