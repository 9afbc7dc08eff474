//! A slide and a whole solve on each engine, and the lockstep's rate.
//!
//! Allocations are not counted: divan overrates that cost, and would time `stack` at 0 ns.

mod inputs;

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use twinboard::game2048::{self, Array, Packed, Stack};
use twinboard::stack_game::{self, Engine as _, Game, Index, Sublist};
use twinboard::{Cases, Direction, Range};

const RULES: stack_game::Rules = stack_game::Rules::EVERY_PIECE;

fn main() {
    divan::main();
}

fn engines_2048() -> Vec<&'static str> {
    ["array", "stack"].into_iter().chain(Packed::available().map(Packed::name)).collect()
}

fn engine_2048(name: &str) -> Box<dyn game2048::Engine> {
    match Packed::available().find(|packed| packed.name() == name) {
        Some(packed) => Box::new(packed),
        None if name == "array" => Box::new(Array),
        None => Box::new(Stack),
    }
}

/// Goes round many inputs, since the branch predictor would learn one by heart.
fn bench_on<Input, Output>(bencher: Bencher, inputs: &[Input], run: impl Fn(&Input) -> Output) {
    let mut cycle = inputs.iter().cycle();
    bencher
        .counter(ItemsCount::new(1_u8))
        .bench_local(|| cycle.next().map(|input| run(black_box(input))));
}

/// For `packed` this includes packing and unpacking the board, which its search does not do.
#[divan::bench(consts = [4, 10, 20], args = engines_2048(), sample_size = 800)]
fn slide_2048<const N: usize>(bencher: Bencher, engine: &str) {
    let engine = engine_2048(engine);
    let moves: Vec<_> = inputs::boards(N, &inputs::UNIFORM, 800)
        .into_iter()
        .zip(Direction::ALL.into_iter().cycle())
        .collect();
    bench_on(bencher, &moves, |(board, direction)| engine.slide(board, *direction));
}

#[divan::bench(consts = [4, 10, 20], args = engines_2048(), sample_size = 40, sample_count = 5)]
fn solve_2048<const N: usize>(bencher: Bencher, engine: &str) {
    let engine = engine_2048(engine);
    bench_on(bencher, &inputs::boards(N, &inputs::UNIFORM, 200), |board| {
        engine.solve(board, game2048::Rules::EASY)
    });
}

#[divan::bench(consts = [4, 12, 20], args = ["sublist", "index", "packed"], sample_size = 500, sample_count = 8)]
fn solve_stack_game<const N: usize>(bencher: Bencher, engine: &str) {
    let solve: fn(&Game) -> i32 = match engine {
        "sublist" => |game| Sublist::new(game, RULES).answer(),
        "index" => |game| Index::new(game, RULES).answer(),
        _ => |game| stack_game::Packed::new(game, RULES).answer(),
    };
    bench_on(bencher, &inputs::games(N, 4000), solve);
}

#[divan::bench(sample_size = 300, sample_count = 3)]
fn lockstep_2048(bencher: Bencher) {
    let cases = Cases::new(game2048::Rules::EASY).range(Range::Harness);
    let boards: Vec<_> = (0..300).map(|index| cases.generate(index)).collect();
    bench_on(bencher, &boards, |board| cases.verify(board));
}

#[divan::bench(sample_size = 2000, sample_count = 3)]
fn lockstep_stack_game(bencher: Bencher) {
    let cases = Cases::new(RULES).range(Range::Harness);
    let games: Vec<_> = (0..2000).map(|index| cases.generate(index)).collect();
    bench_on(bencher, &games, |game| cases.verify(game));
}
