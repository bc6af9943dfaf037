//! Lays out a command's results in aligned columns. On a narrow terminal, the least needed are dropped.

use itertools::Itertools;
use textwrap::core::display_width;

use crate::text::BOLD;

const GAP: &str = "  ";

/// Rows of cells that are safe to print. The first row is the heading.
pub struct Table<const N: usize> {
    /// The cells.
    pub rows: Vec<[String; N]>,
    /// The columns that are aligned to the right.
    pub right: std::ops::Range<usize>,
    /// The columns to leave out, in this order, until the table fits the terminal.
    pub spare: &'static [usize],
}

impl<const N: usize> Table<N> {
    /// The table as text. Spare columns are dropped until it fits in `room` characters.
    pub fn within(&self, room: usize) -> String {
        let widths: [usize; N] = std::array::from_fn(|column| {
            self.rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0)
        });
        let mut columns = (0..N).collect_vec();
        for spare in self.spare {
            let cells_width: usize = columns.iter().map(|&column| widths[column]).sum();
            let gaps_width = GAP.len() * columns.len().saturating_sub(1);
            if cells_width + gaps_width > room {
                columns.retain(|column| column != spare);
            }
        }
        let lines = self.rows.iter().enumerate().map(|(index, row)| {
            let mut cells = columns.iter().map(|&column| {
                let cell = &row[column];
                let padding = " ".repeat(widths[column] - display_width(cell));
                if self.right.contains(&column) { padding + cell } else { cell.clone() + &padding }
            });
            let style = if index == 0 { BOLD } else { Default::default() };
            format!("{style}{}{style:#}\n", cells.join(GAP).trim_end())
        });
        lines.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_line_up_and_spare_columns_go_only_when_needed() {
        let rows = [["a", "b", "c"], ["座席", "long", "10"]].map(|row| row.map(String::from));
        let table = Table { rows: rows.into(), right: 2..3, spare: &[1, 0] };
        let plain = |room| {
            table.within(room).replace(&format!("{BOLD}"), "").replace(&format!("{BOLD:#}"), "")
        };
        assert_eq!(plain(14), "a     b      c\n座席  long  10\n");
        assert_eq!(plain(13), "a      c\n座席  10\n");
    }
}
