// A right solution to 2048. The tests alter it to make wrong ones.
fun pushLeft(row: List<Int>): List<Int> {
    val waiting = java.util.ArrayDeque(row.filter { it > 0 })
    return row.map {
        val tile = waiting.poll() ?: 0
        if (tile == waiting.peek()) tile + waiting.poll() else tile
    }
}

fun best(start: List<List<Int>>, moves: Int): Int {
    var rows = start
    var largest = rows.flatten().fold(0) { a, b -> maxOf(a, b) }
    repeat(if (moves > 0) 4 else 0) {
        rows = rows.indices.map { c -> rows.map { it[c] }.asReversed() }
        largest = maxOf(largest, best(rows.map(::pushLeft), moves - 1))
    }
    return largest
}

fun main() {
    val n = readLine()!!.toInt()
    println(best(List(n) { readLine()!!.split(" ").map(String::toInt) }, 5))
}
