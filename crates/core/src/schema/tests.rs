//! Every shape of schema keeps the same promises.

use super::bytes::Codec;
use super::choices::Range;
use super::declared::{Schema, grid, index, int, letter, line, list, one_of, rows, text, up_to};
use super::fit::{Bounds, Wanted};
use super::format::Format;
use super::input::Input;
use super::read::{self, Parsed};
use super::shrink::passes;
use crate::cases::rng::rng_at;
use crate::text::ParseError;

const MAZE: Schema = &[
    line(&[int("N", 3..=10).widened(3..=20), int("M", 3..=10)]),
    grid("N", "M", letter("cell", ".#ORB")).rim(b'#').once_each("ORB"),
];
const ROBOT: Schema = &[
    line(&[
        int("N", 1..=6),
        int("M", 1..=6),
        index("row", 0, "N"),
        index("column", 0, "M"),
        int("K", 0..=1000),
    ]),
    grid("N", "M", int("height", -5..=1_000_000_000_000)),
    list("K", letter("command", "LRUD")),
];
const SNAKE: Schema = &[
    line(&[int("N", 2..=100)]),
    line(&[int("K", 0..=100)]),
    rows("K", "apple", &[index("row", 1, "N"), index("column", 1, "N")]).distinct(2),
    line(&[int("L", 1..=100)]),
    rows("L", "turn", &[int("time", 1..=10_000), letter("way", "LD")]).distinct(1),
];
const VOLUME: Schema = &[
    line(&[int("N", 1..=50), up_to("S", 0, "M"), int("M", 1..=1000)]),
    list("N", up_to("amount", 1, "M")),
];
const FIXED: Schema = &[grid("2", "3", one_of("coin", &[0, 5, 10])).at_least_one("coin")];
const SCALARS: Schema = &[line(&[int("A", i64::MIN..=i64::MAX), up_to("B", -3, "A")])];
const SHARKS: Schema = &[text(
    "R:2..100 C:2..100 M:0..R*C
     M lines: r:1..R c:1..C s:0..1000 d:1..4 z:1..10000
     distinct (r, c); distinct z",
)];
const BELT: Schema = &[
    line(&[int("N", 2..=100)]),
    list("2N", int("wear", 1..=1000)),
    list("N*N", int("load", 0..=9)),
];
const FOREST: Schema = &[text("N:2..1e5\nN-1 lines: u:1..N v:1..N w:1..1e9\ntree (u, v)")];
const ORDERS: Schema =
    &[text("N:1..1000\np[N]:1..N\ntime[N]:1..10000\npermutation p; rising time")];
const QUERIES: Schema = &[text(
    "N:1..50 Q:1..50\nQ lines: kind:add|ask|undo x:-9..9 if kind = \"add\" (l:1..N r:l..N) if kind = \"ask\"",
)];
const ROUNDS: Schema = &[text("T:1..10\nrepeat T:\n  N:1..20\n  a[N]:0..99\nword{1..8}:\"a-c\"")];
const ISLANDS: Schema = &[text("repeat until \"0 0\":\n  W:1..9 H:1..9\n  H lines: land[W]:0..1")];
const ROOM: Schema = &[text(
    "N:3..9 M:3..9\nr:2..N-1 c:2..M-1\nN lines: cell[M]:0..2\nrim cell = 1; require cell[r][c] = 0\ncount(cell = 2): 0..2",
)];
const ALL: [Schema; 14] = [
    MAZE, ROBOT, SNAKE, VOLUME, FIXED, SCALARS, SHARKS, BELT, FOREST, ORDERS, QUERIES, ROUNDS,
    ISLANDS, ROOM,
];

fn parse(schema: Schema, bytes: &[u8]) -> Result<Parsed, ParseError> {
    read::parse(Format::of(schema), bytes)
}

fn drawn(schema: Schema, range: Range) -> impl Iterator<Item = Input> {
    (0..300).map(move |index| Input::draw(schema, &mut rng_at(1, index), Wanted::any(range)))
}

fn error(schema: Schema, text: &str) -> String {
    parse(schema, text.as_bytes()).map(|parsed| parsed.case).unwrap_err().to_string()
}

fn assert_legal_and_reads_back(schema: Schema, case: &Input, range: Range) {
    assert_eq!(case.breach(range), None, "{case}");
    assert_eq!(&parse(schema, case.to_string().as_bytes()).unwrap().case, case);
}

#[test]
fn what_is_drawn_or_edited_is_legal_and_reads_back() {
    for schema in ALL {
        for (index, case) in (0..).zip(drawn(schema, Range::Statement)) {
            let rng = &mut rng_at(2, index);
            let edited = case.edited(rng, Range::Harness).edited(rng, Range::Harness);
            assert_legal_and_reads_back(schema, &case, Range::Statement);
            assert_legal_and_reads_back(schema, &edited, Range::Harness);
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_uniform_case_of_any_size_is_legal_and_reads_back() {
    for schema in ALL {
        for index in 0..300 {
            let case = Input::uniform(schema, &mut rng_at(2, index));
            assert_legal_and_reads_back(schema, &case, Range::Statement);
        }
    }
}

#[test]
fn drawing_reaches_both_ends_of_each_dimension() {
    for (schema, name, ends) in
        [(MAZE, "M", [3, 10]), (ROBOT, "K", [0, 1000]), (SNAKE, "N", [2, 100])]
    {
        let values: Vec<i64> =
            drawn(schema, Range::Statement).map(|case| case.value(name)).collect();
        assert!(ends.iter().all(|end| values.contains(end)), "{name}");
    }
}

#[test]
fn any_bytes_are_legal_and_a_case_decodes_from_its_own() {
    for schema in ALL {
        let codec = Codec::of(schema);
        for index in 0..300 {
            let mut bytes = vec![0; index * 7];
            rng_at(3, index as u64).fill(&mut bytes);
            let case = codec.decode(&bytes);
            assert_eq!(case.breach(Range::Harness), None, "{case}");
            assert_eq!(codec.decode(&codec.encode(&case)), case);
        }
    }
}

#[test]
fn one_byte_already_gives_a_mixed_board() {
    const SQUARE: Schema = &[line(&[int("N", 1..=20)]), grid("N", "N", int("colour", 0..=2))];
    let case = Codec::of(SQUARE).take(&mut arbitrary::Unstructured::new(&[12])).unwrap();
    assert!((0..=2).all(|colour| case.part(1).contains(&colour)), "{case}");
}

#[test]
fn the_passes_take_any_case_down_to_the_smallest() {
    for schema in ALL {
        let smallest = Input::smallest(Format::of(schema), &Bounds::of(Range::Statement)).unwrap();
        for mut case in drawn(schema, Range::Statement).take(10) {
            let weight = |case: &Input| (case.size(), case.complexity());
            let simpler = |case: &Input| {
                let mut all = passes().into_iter().flat_map(|pass| pass.candidates(case.clone()));
                all.find(|it| it.breach(Range::Statement).is_none() && weight(it) < weight(case))
            };
            while let Some(next) = simpler(&case) {
                case = next;
            }
            // Letters that are spread over a maze hold their rows and columns.
            let slack = usize::from(std::ptr::eq(schema, MAZE) || case.to_string().contains('O'));
            assert!(case.size().side <= smallest.size().side + slack, "{case}");
            assert!(slack > 0 || case.size().items == smallest.size().items, "{case}");
        }
    }
}

#[test]
fn a_place_follows_its_cell_through_a_crop() {
    let case = parse(ROBOT, b"2 3 1 2 0\n1 2 3\n4 5 6\n").unwrap().case;
    let crop = passes().into_iter().find(|pass| pass.name == "crop").unwrap();
    let cropped: Vec<Input> = crop.candidates(case).collect();
    assert_eq!(cropped.len(), 3);
    for case in cropped {
        assert_eq!(
            case.part(1)[(case.value("row") * case.value("M") + case.value("column")) as usize],
            6
        );
    }
}

#[test]
fn a_maze_reads_as_people_paste_it() {
    let clean = parse(MAZE, b"3 5\n#####\n#ROB#\n#####\n").unwrap().case;
    for pasted in [
        "3 5 ##### #ROB# #####",
        "예제 입력 1 복사\r\n3 5\r\n#####\r\n#ROB#\r\n#####\r\n예제 출력 1 복사\r\n1",
        "```\n3 5\n#####\n#ROB#\n#####\n```\n## Output\n1",
        "# my case\n3 5  # N and M\n#####  // top\n#ROB#  # the marbles\n#####\n",
        "3 5\n# # # # #\n# R O B #\n# # # # #\n",
        "3 5\n['#####',\n '#ROB#',\n \"#####\"]",
        "３ ５\n＃＃＃＃＃\n＃ＲＯＢ＃\n＃＃＃＃＃",
    ] {
        assert_eq!(parse(MAZE, pasted.as_bytes()).map(|it| it.case), Ok(clean.clone()), "{pasted}");
    }
}

#[test]
fn an_error_names_its_cause() {
    for (schema, text, cause) in [
        (
            MAZE,
            "3 5\n#####\n#R0B#\n#####",
            "line 3: found `0`, expected the cell at row 2, column 3: `.`, `#`, `O`, `R` or `B`",
        ),
        (
            MAZE,
            "3 5\n####\n#ROB##\n#####",
            "line 2: found `####` with 4 characters, expected 5 in row 1",
        ),
        (
            MAZE,
            "3 5\n# # # #\n# # R O B #\n# # # # #",
            "line 2: found 4 characters, expected 5 in row 1",
        ),
        (
            MAZE,
            "3 5\n#####\n#ROB.\n#####",
            "line 3: found `.` at row 2, column 5, expected `#` all round the rim",
        ),
        (
            MAZE,
            "3 5\n#####\n#ROR#\n#####",
            "line 3: found a second `R` at row 2, column 4, expected exactly one",
        ),
        (MAZE, "3 5\n#####\n#RO.#\n#####", "line 4: found no `B`, expected exactly one"),
        (
            MAZE,
            "3 5\n#####\n#ROB#\n",
            "line 3: found the end of the input, expected the cell at row 3, column 1",
        ),
        (VOLUME, "1 9 5\n3", "line 1: S is 9, not 0 to 5"),
        (VOLUME, "2 1 5\n3 6", "line 2: found `6`, expected amount number 2, from 1 to 5"),
        (SNAKE, "2\n5\n", "line 2: found `5`, expected K, from 0 to 4"),
        (SNAKE, "2\n0\n1\n3 X", "line 4: found `X`, expected the way of turn 1: `L` or `D`"),
    ] {
        assert!(error(schema, text).starts_with(cause), "{}", error(schema, text));
    }
}

#[test]
fn a_digit_that_comes_once_in_a_grid_of_numbers_is_that_number() {
    const SEA: Schema =
        &[line(&[int("N", 2..=9)]), grid("N", "N", one_of("fish", &[0, 1, 9])).once_each("9")];
    for case in drawn(SEA, Range::Statement) {
        assert_eq!(case.part(1).iter().filter(|&&it| it == 9).count(), 1, "{case}");
    }
}

#[test]
fn cases_are_mostly_small_and_so_are_their_values() {
    let cases = Vec::from_iter(drawn(SNAKE, Range::Statement));
    let share =
        |holds: &dyn Fn(&Input) -> bool| cases.iter().filter(|it| holds(it)).count() as f64 / 300.0;
    assert!(share(&|case| case.value("N") <= 6) > 0.4);
    assert!(share(&|case| case.values("time").iter().any(|&it| it < 10)) > 0.4);
    assert!(share(&|case| case.values("time").iter().any(|&it| it > 9000)) > 0.1);
}

#[test]
fn a_board_without_a_grid_has_true_sizes() {
    let case = parse(SHARKS, b"4 6 2\n1 1 0 1 1\n2 2 0 1 2").unwrap().case;
    assert_eq!(case.size_text(), "R=4, C=6, M=2");
    let wanted = Wanted { count: Some(7), ..Wanted::any(Range::Statement) };
    assert_eq!(Input::draw(SHARKS, &mut rng_at(0, 0), wanted).value("M"), 7);
}

#[test]
fn a_mistake_in_a_format_has_its_line_and_column() {
    for (format, message) in [
        ("N:1..9\nM lines: a:1..9", "line 2, column 1: no field is named `M`"),
        ("N:1..9\na[N]:1..", "line 2, column 9: found the end of the line, expected"),
        ("N:1..9 N:1..9", "line 1, column 8: there is already a field `N`"),
        ("a[N]:1..9\nN:1..9", "line 1, column 1: `N` is used before it is read"),
        ("N:5..1", "line 1, column 1: no input fits the format"),
        ("a[5]:1..4\ndistinct a", "line 2, column 1: no input fits the format"),
        (
            "N:1e5..1e6\nN lines: a[N]:0..1",
            "line 2, column 10: no input fits the format: the smallest has over",
        ),
    ] {
        let found = Format::parse(format).err().unwrap().to_string();
        assert!(found.starts_with(message), "{found}");
    }
}
