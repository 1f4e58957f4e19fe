//! A function of a number of pulls, such as `ln t`, that is too dear to work out at every pull.

/// So that the memory does not grow with the length of a day.
const MOST_ENTRIES: usize = 1 << 17;

/// Its first values are kept, and later ones are worked out as they are needed.
pub(super) struct Tabled {
    firsts: Vec<f64>,
    function: Box<dyn Fn(f64) -> f64>,
}

impl Tabled {
    /// It is seldom asked about more than the `most` pulls.
    pub fn new(most: u32, function: impl Fn(f64) -> f64 + 'static) -> Self {
        let firsts = (0..=most).take(MOST_ENTRIES).map(|pulls| function(pulls.into())).collect();
        Self { firsts, function: Box::new(function) }
    }

    #[inline(always)]
    pub fn at(&self, pulls: usize) -> f64 {
        match self.firsts.get(pulls) {
            Some(&value) => value,
            None => (self.function)(pulls as f64),
        }
    }
}
