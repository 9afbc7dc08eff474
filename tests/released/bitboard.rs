//! A 4×4 2048 in one `u64`, checked three ways: `cargo run --example bitboard`.

use arbitrary::Unstructured;
use proptest::test_runner::{Config, TestRunner};
use twinboard::game2048::{self, Board, Engine, Rules};
use twinboard::{Cases, Counterexample, Direction};

/// Four bits for each cell: the tile's exponent, or 0.
struct Bitboard {
    /// Plants a bug, to show what a failure looks like.
    merges_twice: bool,
}

impl Bitboard {
    fn slide_bits(&self, bits: u64, direction: Direction) -> u64 {
        let mut slid = 0;
        for line in 0..4 {
            let shift = |step: u32| match direction {
                Direction::Left => 16 * line + 4 * step,
                Direction::Right => 16 * line + 4 * (3 - step),
                Direction::Up => 16 * step + 4 * line,
                Direction::Down => 16 * (3 - step) + 4 * line,
            };
            let (mut filled, mut open) = (0, 0);
            for tile in (0..4).map(|step| bits >> shift(step) & 0xf).filter(|&tile| tile != 0) {
                if tile == open {
                    slid += 1 << shift(filled - 1);
                    open = if self.merges_twice { tile + 1 } else { 0 };
                } else {
                    slid |= tile << shift(filled);
                    (filled, open) = (filled + 1, tile);
                }
            }
        }
        slid
    }
}

impl Engine for Bitboard {
    fn slide(&self, board: &Board, direction: Direction) -> Board {
        let cells = || (0..16).map(|cell| (4 * cell, (cell / 4, cell % 4)));
        let exponent = |cell| u64::from(board[cell].checked_ilog2().unwrap_or(0));
        let bits =
            self.slide_bits(cells().map(|(shift, cell)| exponent(cell) << shift).sum(), direction);
        let mut slid = Board::empty(4);
        cells().for_each(|(shift, cell)| slid[cell] = 1 << (bits >> shift & 0xf) & !1);
        slid
    }
}

/// Five moves turn 1024 into 32768 at most, which is the most that four bits hold.
fn cases() -> Cases<Rules> {
    Cases::new(Rules::EASY).seed(7).sides(4..=4).tiles(2..=1024)
}

fn built_in_run(engine: &Bitboard) -> Result<(), Counterexample> {
    cases().check_many(200, engine)
}

/// In a test, this is `proptest! { fn agrees(board in cases().strategy()) { ... } }`.
fn by_proptest(engine: &Bitboard) -> Result<(), String> {
    let config =
        Config { max_shrink_iters: 10_000, failure_persistence: None, ..Config::default() };
    let rng = proptest::test_runner::TestRng::deterministic_rng(config.rng_algorithm);
    let test = |board| Ok(game2048::compare(Rules::EASY, &board, engine)?);
    TestRunner::new_with_rng(config, rng)
        .run(&cases().strategy(), test)
        .map_err(|found| found.to_string())
}

/// The body of `fuzz_target!(|board: Board| ...)`, here on random bytes.
fn by_fuzz_input(engine: &Bitboard) -> Result<(), Counterexample> {
    (0..200).try_for_each(|seed| {
        let mut bytes = [0; 32];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        let board: Board = Unstructured::new(&bytes).arbitrary().expect("any bytes are a board");
        cases().check(&cases().fit(&board), engine)
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (right, wrong) = (Bitboard { merges_twice: false }, Bitboard { merges_twice: true });
    built_in_run(&right)?;
    by_proptest(&right)?;
    by_fuzz_input(&right)?;
    println!("The bitboard passes all three. With a planted bug:\n");
    println!("{}\n", built_in_run(&wrong).expect_err("the built-in run finds it"));
    println!("{}\n", by_proptest(&wrong).expect_err("proptest finds it"));
    println!("{}", by_fuzz_input(&wrong).expect_err("a fuzz input finds it"));
    Ok(())
}
