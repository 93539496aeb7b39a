//! Macros that every layer uses.

/// Marks a closure `#[inline(always)]`, as one that handles vectors must be. See `arch::Unit`.
macro_rules! inline {
    ($closure:expr) => {{
        #[inline(always)]
        $closure
    }};
}

/// Repeats a block for each of some indices. The compiler would not unroll every such loop, and
/// only constant indices keep an array of vectors in registers.
///
/// `|index| ..count =>` stands for the indices below a constant `count`, which is at most 8.
macro_rules! unrolled {
    (|$index:ident| ..$count:expr => $body:block) => {{
        debug_assert!($count <= 8);
        unrolled!(|$index| [0 1 2 3 4 5 6 7] { if $index < $count $body });
    }};
    (|$index:ident| [$($value:literal)+] $body:block) => {
        $({
            let $index: usize = $value;
            $body
        })+
    };
}

/// The maximum of `$value` over the rows of a constant table.
macro_rules! find_max {
    ($table:expr, |$row:ident| $value:expr) => {{
        let (mut max, mut rows) = (0, $table);
        while let [$row, rest @ ..] = rows {
            (max, rows) = (if $value > max { $value } else { max }, rest);
        }
        max
    }};
}
