//! Aligned columns and bars.

use std::io::{self, Write};
use std::ops::Range;

use comfy_table::{CellAlignment, Table, presets};

/// Writes rows without borders. The `numeric` columns align to the right.
pub(crate) fn write(
    out: &mut impl Write,
    header: &[&str],
    rows: impl IntoIterator<Item = Vec<String>>,
    numeric: Range<usize>,
) -> io::Result<()> {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if numeric.contains(&index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    writeln!(out, "{}", table.trim_fmt())
}

/// A bar for a share from 0 to 1, which is never empty.
pub(crate) fn bar(share: f64) -> String {
    const WIDTH: f64 = 20.0;
    "█".repeat((share * WIDTH).round().clamp(1.0, WIDTH) as usize)
}
