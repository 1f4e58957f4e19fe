//! A table of slot machines, as a spreadsheet saves it.

use super::{DELIMITERS, Line, Source, cells, excerpt, is_filler};
use crate::failure::Result;
use crate::slots::Machines;

/// Far more than the most machines, with any title and notes.
const MAX_LINES: usize = 1000;
/// Names of columns and rows that follow from the others, and are passed over.
const DERIVED: [&str; 16] = [
    "promedio", "media", "mitjana", "mean", "average", "avg", "ev", "rtp", "total", "totals",
    "sum", "suma", "--", "x0", "lose", "loss",
];
/// Names of columns that only number the rows.
const LABELS: [&str; 9] = ["", "#", "id", "index", "no", "machine", "name", "máquina", "maquina"];

/// A column of probabilities.
#[derive(Clone, Copy)]
struct Column {
    index: usize,
    prize: f64,
    in_percent: bool,
}

impl Column {
    fn chance(&self, cells: &[String]) -> std::result::Result<f64, String> {
        let cell = cells.get(self.index).map_or("", String::as_str);
        let whole = if self.in_percent || cell.ends_with('%') { 100.0 } else { 1.0 };
        let chance = number(cell.strip_suffix('%').unwrap_or(cell)).map(|number| number / whole);
        chance.ok_or_else(|| {
            format!(
                "{} under x{} is not a probability; expected a number such as 0.3, 30% or 0",
                excerpt(cell),
                self.prize
            )
        })
    }
}

fn number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok()
}

fn is_one_of(names: &[&str], cell: &str) -> bool {
    names.contains(&cell.to_lowercase().trim_end_matches([':', '.']))
}

/// Whether a prize's name, such as `x1.000`, has one group of three digits after a whole number.
fn could_be_thousands(name: &str) -> bool {
    let number = name.trim_matches(|c: char| !c.is_ascii_digit());
    number.split_once(['.', ',']).is_some_and(|(whole, rest)| whole != "0" && rest.len() == 3)
}

fn prize_columns(header: &[String]) -> Vec<Column> {
    let column = |(index, name): (usize, &String)| {
        let bare = name.trim_end_matches(['(', '[', '%', ']', ')', ' ']);
        let prize = number(
            bare.strip_prefix(['x', 'X', '×']).or_else(|| bare.strip_suffix(['x', 'X', '×']))?,
        )?;
        (prize != 0.0).then_some(Column { index, prize, in_percent: name.contains('%') })
    };
    header.iter().enumerate().filter_map(column).collect()
}

pub fn read(mut source: Source) -> Result<Machines> {
    let mut lines: Vec<Line> = Vec::new();
    while let Some(line) = source.next_line()? {
        match lines.last_mut() {
            // A quoted cell runs on over the line's end.
            Some(last) if last.text.matches('"').count() % 2 == 1 && last.text.len() < 4096 => {
                last.text.extend([" ", &line.text])
            }
            _ if is_filler(&line.text) => {}
            _ => lines.push(line),
        }
        if lines.len() > MAX_LINES {
            return Err(
                source.fault(format!("more than {MAX_LINES} rows; expected 2 to 64 machines"))
            );
        }
    }
    // The header is the first line that names the most prizes, and its delimiter the one that shows them.
    let readings =
        (0..lines.len().min(20)).flat_map(|line| DELIMITERS.map(|delimiter| (line, delimiter)));
    let readings = readings.map(|(line, delimiter)| {
        (prize_columns(&cells(&lines[line].text, delimiter)), line, delimiter)
    });
    let Some((columns, start, delimiter)) = readings
        .rev()
        .max_by_key(|(columns, _, delimiter)| (columns.len(), *delimiter != b' '))
        .filter(|(columns, ..)| !columns.is_empty())
    else {
        return Err(
            source.fault("no header with a prize column; expected a line such as machine,x1,x2,x5")
        );
    };
    let layout = Layout { header: cells(&lines[start].text, delimiter), columns };
    if let Some(column) =
        layout.columns.iter().find(|column| could_be_thousands(&layout.header[column.index]))
    {
        let fault = format!(
            "{} could be in thousands or in decimals; write it as in x1000 or x1.1250",
            excerpt(&layout.header[column.index])
        );
        return Err(source.fault_at(lines[start].number, fault));
    }
    let mut rows = Vec::new();
    for line in &lines[start + 1..] {
        let cells = cells(&line.text, delimiter);
        let is_comment = line.text.starts_with('#')
            && cells.iter().skip(1).all(|cell| {
                number(cell.trim_end_matches('%')).is_none()
                    || delimiter == b' ' && cells.len() > layout.header.len()
            });
        if !is_comment && cells != layout.header && !layout.sums_up(&cells, &rows) {
            rows.push(layout.row(&cells).map_err(|fault| source.fault_at(line.number, fault))?);
        }
    }
    Machines::new(&layout.prizes(), rows).map_err(|error| source.fault(error))
}

struct Layout {
    header: Vec<String>,
    columns: Vec<Column>,
}

impl Layout {
    fn prizes(&self) -> Vec<f64> {
        self.columns.iter().map(|column| column.prize).collect()
    }

    /// Whether a row is named as a total or a mean, and holds nothing else than that of `rows`.
    fn sums_up(&self, cells: &[String], rows: &[Vec<f64>]) -> bool {
        let agrees = |(nth, column): (usize, &Column)| {
            let total: f64 = rows.iter().map(|row| row[nth]).sum();
            column.chance(cells).ok().is_none_or(|own| {
                [total, total / rows.len() as f64].iter().any(|sum| (own - sum).abs() < 0.0051)
            })
        };
        rows.len() >= 2
            && cells.iter().any(|cell| is_one_of(&DERIVED, cell))
            && self.columns.iter().enumerate().all(agrees)
    }

    /// A machine's probabilities.
    fn row(&self, cells: &[String]) -> std::result::Result<Vec<f64>, String> {
        if let Some(extra) = cells.iter().skip(self.header.len()).find(|cell| !cell.is_empty()) {
            return Err(format!(
                "{} is past the header's last column; with decimal commas, separate the columns with semicolons",
                excerpt(extra)
            ));
        }
        let is_other =
            |&(index, _): &(usize, _)| self.columns.iter().all(|column| column.index != index);
        let others: Vec<_> = self
            .header
            .iter()
            .zip(cells)
            .enumerate()
            .filter(is_other)
            .map(|(_, pair)| pair)
            .filter(|(name, _)| !is_one_of(&DERIVED, name))
            .collect();
        // One column names the machine. Numbers in another could be a prize that would go unpaid.
        let is_chance = |cell: &str| {
            cell.ends_with('%')
                || number(cell).is_some_and(|number| number.fract() != 0.0 && number < 1.0)
        };
        let is_misspelt = |name: &str| {
            name.strip_prefix(['x', 'X', '×'])
                .is_some_and(|rest| rest.starts_with(char::is_numeric))
        };
        if let Some((name, _)) = others.iter().find(|(name, cell)| {
            is_misspelt(name) || is_chance(cell) && (name.is_empty() || !is_one_of(&LABELS, name))
        }) {
            return Err(format!(
                "the column {} is not understood; expected a name, prizes such as x1, x2 and x5, and perhaps a mean",
                excerpt(name)
            ));
        }
        let row = self
            .columns
            .iter()
            .map(|column| column.chance(cells))
            .collect::<std::result::Result<Vec<_>, _>>()?;
        Machines::check_row(&self.prizes(), &row).map_err(|error| error.to_string())?;
        Ok(row)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(text: &str) -> Result<Machines> {
        read(Source::new("f", text.as_bytes()))
    }

    #[test]
    fn a_spreadsheet_gives_the_same_table_as_a_clean_file() {
        let files = [
            "machine,x1,x2.5\na,0.3,0.07\nb,0.1,0\n",
            "Premios x1 y x2;;;\n;;;\nMáquina;X2,5;X1;Promedio\n1;0,07;0,3;0,475\n;;;\n2;0;0,1;0,1\nMedia;0,035;0,2;0,29",
            "x1\t×2.5\tnotes\n30%\t7 %\t\"the\nbest\"\n10%\t0%\t\n",
            "machine,x1 (%),x2.5 (%),\n1,30,7,\n2,10,0,\n",
            "machine,x1,x2.5\n\"a, b\",\"0,3\",\"0,07\"\nb, 1e-1 , 0\n",
            "```\nmachine,x1,x2.5\n# a comment\n# 1,0.3,0.07\nMedia,0.1,0\nTotal,0.4,0.07\n```",
            "machine  x1   x2.5\n1  0.3  0.07\n2  0.1  0\n",
        ];
        for file in files {
            assert_eq!(
                table(file).unwrap(),
                Machines::new(&[1.0, 2.5], [[0.3, 0.07], [0.1, 0.0]]).unwrap(),
                "{file}"
            );
        }
    }

    #[test]
    fn errors_name_the_line_and_the_cause() {
        let cases = [
            ("m,x1,x2\n1,0.7,0.4\n", "f, line 2: the probabilities add up to 1.1"),
            ("m,x1\n1,0.5\n2,30\n", "f, line 3: the probability of x1 is 30"),
            ("m;x1.000\n1;0,001\n", "f, line 1: \"x1.000\" could be in thousands"),
            ("m,x1\n1,0,5\n", "f, line 2: \"5\" is past"),
            ("m,x1,x2\n1,0.5\n", "f, line 2: \"\" under x2"),
            ("m,x1,jackpot\n1,0.5,0.01\n", "f, line 2: the column \"jackpot\""),
            ("m,x1\n1,0.5\n", "f: expected 2 to 64 machines"),
            ("1,0.5\n2,0.4\n", "f: no header"),
        ];
        for (file, start) in cases {
            let error = table(file).unwrap_err().to_string();
            assert!(error.starts_with(start), "{error}");
        }
    }
}
