// A right solution to 2048. The tests alter it to make wrong ones.
fn push_left(row: &[u32]) -> Vec<u32> {
    let mut tiles = row.iter().copied().filter(|&tile| tile > 0).peekable();
    let mut next = || tiles.next().map_or(0, |tile| tile + tiles.next_if_eq(&tile).unwrap_or(0));
    row.iter().map(|_| next()).collect()
}

fn best(mut rows: Vec<Vec<u32>>, moves: u32) -> u32 {
    let mut largest = rows.concat().into_iter().max().unwrap();
    for _ in 0..if moves > 0 { 4 } else { 0 } {
        rows = (0..rows.len()).map(|c| rows.iter().rev().map(|row| row[c]).collect()).collect();
        largest = largest.max(best(rows.iter().map(|row| push_left(row)).collect(), moves - 1));
    }
    largest
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<u32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    println!("{}", best(numbers[1..].chunks(numbers[0] as usize).map(Vec::from).collect(), 5));
}
