//! A file or a pipe, decoded to UTF-8 and read by the line or by the byte.

use crate::failure::{Failure, Result};
use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fmt::Display;
use std::io::{self, Read};
use std::path::Path;

/// The most bytes in a line.
const MAX_LINE: usize = 1 << 20;
const BUFFER: usize = 1 << 16;

/// Text that is never read further ahead than it must be, so that it can be a conversation.
pub struct Source<'a> {
    name: String,
    reader: Box<dyn Read + Send + 'a>,
    buffer: Box<[u8]>,
    unread: std::ops::Range<usize>,
    /// The number of the line that the next byte is on.
    line: u64,
    /// Whether the last byte was a carriage return, which ends a line with or without a line feed.
    after_return: bool,
    is_sniffed: bool,
}

/// A line that is not blank, without its ending.
#[derive(Clone, Debug)]
pub struct Line {
    pub number: u64,
    pub text: String,
}

impl<'a> Source<'a> {
    pub fn new(name: impl Into<String>, reader: impl Read + Send + 'a) -> Self {
        let buffer = vec![0; BUFFER].into();
        Self {
            name: name.into(),
            reader: Box::new(reader),
            buffer,
            unread: 0..0,
            line: 1,
            after_return: false,
            is_sniffed: false,
        }
    }

    pub fn stdin() -> Self {
        Self::new("stdin", io::stdin())
    }

    /// A file, or stdin for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::stdin());
        }
        let file =
            std::fs::File::open(path).map_err(|error| Failure::of_file("read", path, &error))?;
        Ok(Self::new(path.display().to_string(), file))
    }

    /// The number of the line that the next byte is on.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// An error about the whole text.
    pub fn fault(&self, message: impl Display) -> Failure {
        Failure::Input(format!("{}: {message}", self.name))
    }

    /// An error about a line.
    pub fn fault_at(&self, line: u64, message: impl Display) -> Failure {
        Failure::Input(format!("{}, line {line}: {message}", self.name))
    }

    /// Whether reading on could mean waiting, so that answers should be flushed first.
    pub fn may_wait(&self) -> bool {
        self.buffer[self.unread.clone()].trim_ascii_start().is_empty()
    }

    /// The unread bytes: at least `least` of them, unless the text ends first.
    pub fn peek(&mut self, least: usize) -> Result<&[u8]> {
        if !std::mem::replace(&mut self.is_sniffed, true) {
            self.sniff()?;
        }
        while self.unread.len() < least {
            self.buffer.copy_within(self.unread.clone(), 0);
            self.unread = 0..self.unread.len();
            match self.reader.read(&mut self.buffer[self.unread.end..]) {
                Ok(0) => break,
                Ok(read) => self.unread.end += read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Failure::of_file("read", Path::new(&self.name), &error)),
            }
        }
        Ok(&self.buffer[self.unread.clone()])
    }

    /// UTF-16 shows by its byte order mark, or by the zero in its first character.
    fn sniff(&mut self) -> Result<()> {
        let encoding = match self.peek(2)? {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => UTF_16LE,
            [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => UTF_16BE,
            _ => return Ok(()),
        };
        let start = io::Cursor::new(self.buffer[std::mem::take(&mut self.unread)].to_vec());
        let raw = start.chain(std::mem::replace(&mut self.reader, Box::new(io::empty())));
        self.reader = Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(raw));
        Ok(())
    }

    /// Passes over `count` of the bytes that [`peek`](Self::peek) gave.
    pub fn consume(&mut self, count: usize) {
        let bytes = &self.buffer[self.unread.start..][..count];
        let Some((&first, &last)) = bytes.first().zip(bytes.last()) else { return };
        let ends_line =
            |before: u8, byte: u8| u32::from((byte == b'\r') | (byte == b'\n') & (before != b'\r'));
        let later: u32 =
            bytes.iter().zip(&bytes[1..]).map(|(&before, &byte)| ends_line(before, byte)).sum();
        self.line += u64::from(later + ends_line(if self.after_return { b'\r' } else { 0 }, first));
        self.after_return = last == b'\r';
        self.unread.start += count;
    }

    /// The next line that is not blank. One that is not UTF-8 is taken for Windows-1252.
    pub fn next_line(&mut self) -> Result<Option<Line>> {
        while !self.peek(1)?.is_empty() {
            let (number, mut bytes) = (self.line, Vec::new());
            loop {
                let unread = self.peek(1)?;
                let end = unread.iter().position(|byte| b"\r\n".contains(byte));
                let (len, is_over) =
                    (end.unwrap_or(unread.len()), end.is_some() || unread.is_empty());
                bytes.extend(&unread[..len]);
                self.consume(len + usize::from(end.is_some()));
                if bytes.len() > MAX_LINE {
                    return Err(self.fault_at(
                        number,
                        format!("the line is longer than the limit of {MAX_LINE} bytes"),
                    ));
                } else if is_over {
                    break;
                }
            }
            let mut text = String::from_utf8(bytes).unwrap_or_else(|error| {
                WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned()
            });
            text.retain(|c| !is_invisible(c));
            if !text.trim().is_empty() {
                return Ok(Some(Line { number, text }));
            }
        }
        Ok(None)
    }

    /// Passes over one blank character of any kind. Returns whether there was one.
    pub fn skip_blank(&mut self) -> Result<bool> {
        let needed = if self.peek(1)?.first().is_some_and(u8::is_ascii) { 1 } else { 3 };
        let unread = self.peek(needed)?;
        let len = match unread[..unread.len().min(needed)]
            .utf8_chunks()
            .next()
            .map(|chunk| (chunk.valid().chars().next(), chunk.invalid()))
        {
            Some((Some(c), _)) if c.is_whitespace() || is_invisible(c) => c.len_utf8(),
            // The no-break space of Windows-1252.
            Some((None, [0xa0])) => 1,
            _ => 0,
        };
        self.consume(len);
        Ok(len > 0)
    }
}

/// A byte order mark, a zero-width space, or the end-of-file mark of DOS.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives one byte at a time, as a slow pipe can.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let len = buffer.len().min(1);
            self.0.read(&mut buffer[..len])
        }
    }

    fn lines(reader: impl Read + Send) -> Vec<(u64, String)> {
        let mut source = Source::new("test", reader);
        std::iter::from_fn(|| source.next_line().unwrap())
            .map(|line| (line.number, line.text))
            .collect()
    }

    #[test]
    fn every_encoding_and_line_ending_gives_the_same_lines() {
        for ending in ["\n", "\r\n", "\r"] {
            let text = ["máquina", " ", "x1"].join(ending);
            let marked = format!("\u{feff}{text}{ending}");
            let mut files = vec![
                text.clone().into_bytes(),
                marked.clone().into_bytes(),
                WINDOWS_1252.encode(&text).0.into_owned(),
            ];
            for (text, order) in [&text, &marked]
                .into_iter()
                .flat_map(|text| [u16::to_le_bytes, u16::to_be_bytes].map(|order| (text, order)))
            {
                files.push(text.encode_utf16().flat_map(order).collect());
            }
            for file in files {
                assert_eq!(lines(&file[..]), [(1, "máquina".into()), (3, "x1".into())], "{file:?}");
                assert_eq!(lines(Trickle(&file)), lines(&file[..]));
            }
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let error = Source::new("test", io::repeat(b'-')).next_line().unwrap_err();
        assert!(error.to_string().starts_with("test, line 1: the line is longer"));
    }
}
