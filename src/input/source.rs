//! A file or a pipe as text, read by the line or by the byte.

use super::text::{LOST, SAVE_AS_UTF8, is_invisible};
use super::{Error, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::collections::VecDeque;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::{Path, PathBuf};

/// The most bytes in a line, unless a reader allows more.
const MAX_LINE: usize = 1 << 20;
const BUFFER: usize = 1 << 18;

/// A file or a pipe as text, with the name that its errors go by.
///
/// No text is waited for before it is needed, so a source can be one side of a dialogue.
pub struct Source<'a> {
    name: String,
    /// The file that it reads, if it was opened by its path.
    file: Option<PathBuf>,
    text: BufReader<Box<dyn Read + Send + 'a>>,
    /// Lines that were looked at or put back, and come before the rest of `text`.
    ahead: VecDeque<Line>,
    /// The number of the line that the next byte of `text` is on.
    line: u64,
    /// Whether the last byte was a carriage return, which ends a line with or without a line feed.
    is_after_return: bool,
    is_dialogue: bool,
    longest_line: usize,
    on_note: Box<dyn Fn(String) + Send + 'a>,
}

/// A line that is not blank, without its ending or any invisible character.
#[derive(Clone, Debug, Default)]
pub(crate) struct Line {
    pub number: u64,
    pub text: String,
}

impl<'a> Source<'a> {
    /// Text in UTF-8, unless a byte order mark says otherwise.
    pub fn new(name: impl Into<String>, bytes: impl Read + Send + 'a) -> Self {
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build_with_buffer(bytes, vec![0; BUFFER])
            .expect("the buffer holds a character");
        Self { is_dialogue: false, ..Self::dialogue(name, decoder) }
    }

    /// Lines from someone who awaits an answer to each. They are not decoded, because the decoder
    /// waits for three bytes, and a bet has two.
    pub fn dialogue(name: impl Into<String>, bytes: impl Read + Send + 'a) -> Self {
        Self {
            name: name.into(),
            file: None,
            text: BufReader::with_capacity(BUFFER, Box::new(bytes)),
            ahead: VecDeque::new(),
            line: 1,
            is_after_return: false,
            is_dialogue: true,
            longest_line: MAX_LINE,
            on_note: Box::new(drop),
        }
    }

    /// The standard input.
    pub fn stdin() -> Self {
        let stdin = io::stdin();
        if stdin.is_terminal() { Self::dialogue("stdin", stdin) } else { Self::new("stdin", stdin) }
    }

    /// A file, or stdin for `-`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        if path == Path::new("-") {
            return Ok(Self::stdin());
        }
        let file = path.display().to_string();
        match File::open(path) {
            Ok(bytes) => Ok(Self { file: Some(path.into()), ..Self::new(file, bytes) }),
            Err(cause) => Err(Error::Unreadable { file, cause }),
        }
    }

    /// Gives `tell` a note on each thing that a reader passes over.
    pub fn on_note(self, tell: impl Fn(String) + Send + 'a) -> Self {
        Self { on_note: Box::new(tell), ..self }
    }

    /// With lines of up to so many `bytes`.
    pub(crate) fn with_longest_line(self, bytes: usize) -> Self {
        Self { longest_line: bytes, ..self }
    }

    /// A note about the whole text.
    pub fn note(&self, message: impl Display) {
        (self.on_note)(format!("{}: {message}", self.name));
    }

    /// A note about a line.
    pub(crate) fn note_at(&self, line: u64, message: impl Display) {
        (self.on_note)(format!("{}, line {line}: {message}", self.name));
    }

    /// An error about the whole text.
    pub fn fault(&self, message: impl Display) -> Error {
        self.error(None, message.to_string())
    }

    /// An error about a line.
    pub fn fault_at(&self, line: u64, message: impl Display) -> Error {
        self.error(Some(line), message.to_string())
    }

    /// A fault shows the text that was not understood, and so any byte in it that was not UTF-8.
    fn error(&self, line: Option<u64>, mut cause: String) -> Error {
        if cause.contains(LOST) {
            cause += &format!(". {LOST} is a character that could not be read; {SAVE_AS_UTF8}");
        }
        Error::Fault { file: self.name.clone(), line, cause }
    }

    /// Half of the bytes of UTF-16 without a byte order mark are NULs.
    #[cold]
    fn nul(&self) -> Error {
        self.fault_at(self.line, format_args!("there is a NUL, which is not text; {SAVE_AS_UTF8}"))
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub(crate) fn is_dialogue(&self) -> bool {
        self.is_dialogue
    }

    /// Whether reading on could mean waiting, so that answers should be flushed first.
    pub(crate) fn may_wait(&self) -> bool {
        self.ahead.is_empty() && self.text.buffer().trim_ascii_start().is_empty()
    }

    /// Whether a whole line that is not blank is at hand, so that the next line means no wait.
    #[inline]
    pub(crate) fn has_line(&self) -> bool {
        let bytes = self.text.buffer().trim_ascii_start();
        !self.ahead.is_empty() || memchr::memchr2(b'\n', b'\r', bytes).is_some()
    }

    /// Takes the next line without a copy, if all of it is at hand and `parse` understands it. Gives
    /// its number too. The bytes are unchecked: they may be none, or hold a NUL.
    #[inline]
    pub(crate) fn take_line<T>(
        &mut self,
        parse: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Option<(u64, T)> {
        let bytes = self.text.buffer();
        let start = usize::from(self.is_after_return && bytes.first() == Some(&b'\n'));
        if !self.ahead.is_empty() {
            return None;
        }
        let end = start + memchr::memchr2(b'\n', b'\r', &bytes[start..])?;
        let parsed = parse(&bytes[start..end])?;
        self.is_after_return = bytes[end] == b'\r';
        self.text.consume(end + 1);
        self.line += 1;
        Some((self.line - 1, parsed))
    }

    /// The next line that is not blank.
    pub(crate) fn next_line(&mut self) -> Result<Option<Line>> {
        match self.ahead.pop_front() {
            Some(line) => Ok(Some(line)),
            None => self.read_line(),
        }
    }

    /// The line that [`next_line`](Self::next_line) would give after `skipped` others.
    pub(crate) fn peek_line(&mut self, skipped: usize) -> Result<Option<&Line>> {
        while self.ahead.len() <= skipped
            && let Some(line) = self.read_line()?
        {
            self.ahead.push_back(line);
        }
        Ok(self.ahead.get(skipped))
    }

    /// Makes `line` the next line.
    pub(crate) fn put_back(&mut self, line: Line) {
        self.ahead.push_front(line);
    }

    fn read_line(&mut self) -> Result<Option<Line>> {
        while !self.peek_bytes()?.is_empty() {
            let number = self.line;
            let text = visible_text(self.read_to_line_end()?);
            if !text.trim_start().is_empty() {
                return Ok(Some(Line { number, text }));
            }
        }
        Ok(None)
    }

    fn read_to_line_end(&mut self) -> Result<Vec<u8>> {
        let mut line = Vec::new();
        loop {
            let bytes = self.peek_bytes()?;
            let ending = memchr::memchr3(b'\n', b'\r', 0, bytes);
            if ending.is_some_and(|at| bytes[at] == 0) {
                return Err(self.nul());
            }
            let is_over = ending.is_some() || bytes.is_empty();
            let len = ending.unwrap_or(bytes.len());
            line.extend_from_slice(&bytes[..len]);
            if line.len() > self.longest_line {
                let most = self.longest_line;
                let fault = format!("the line is longer than the limit of {most} bytes");
                return Err(self.fault_at(self.line, fault));
            }
            self.text.consume(len);
            self.is_after_return &= len == 0;
            self.consume(usize::from(ending.is_some()));
            if is_over {
                return Ok(line);
            }
        }
    }

    /// Some of the unread text, and none only at its end. It does not mix with lines put back.
    pub(crate) fn peek_bytes(&mut self) -> Result<&[u8]> {
        while let Err(cause) = self.text.fill_buf() {
            if cause.kind() != io::ErrorKind::Interrupted {
                return Err(Error::Unreadable { file: self.name.clone(), cause });
            }
        }
        Ok(self.text.buffer())
    }

    /// The first character of [`peek_bytes`](Self::peek_bytes), which the decoder never splits.
    pub(crate) fn peek_char(&mut self) -> Result<Option<char>> {
        let bytes = self.peek_bytes()?;
        if bytes.first() == Some(&0) {
            return Err(self.nul());
        }
        let start = &bytes[..bytes.len().min(char::MAX.len_utf8())];
        let first = start.utf8_chunks().next().map(|chunk| chunk.valid().chars().next());
        Ok(first.map(|symbol| symbol.unwrap_or('?')))
    }

    /// Passes over `count` of the bytes that [`peek_bytes`](Self::peek_bytes) gave.
    pub(crate) fn consume(&mut self, count: usize) {
        let bytes = &self.text.buffer()[..count];
        for at in memchr::memchr2_iter(b'\n', b'\r', bytes) {
            let is_after_return =
                if at > 0 { bytes[at - 1] == b'\r' } else { self.is_after_return };
            self.line += u64::from(bytes[at] == b'\r' || !is_after_return);
        }
        if let Some(&last) = bytes.last() {
            self.is_after_return = last == b'\r';
        }
        self.text.consume(count);
    }

    /// The number of the line that the first of [`peek_bytes`](Self::peek_bytes) is on.
    pub(crate) fn line(&self) -> u64 {
        self.line
    }
}

/// No text at all.
impl Default for Source<'_> {
    fn default() -> Self {
        Self::dialogue("", io::empty())
    }
}

fn visible_text(bytes: Vec<u8>) -> String {
    let mut text = String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
    if !text.is_ascii() || text.contains('\u{1a}') {
        text.retain(|symbol| !is_invisible(symbol));
    }
    text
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

    fn lines(bytes: impl Read + Send) -> Vec<String> {
        let mut source = Source::new("test", bytes);
        let lines = std::iter::from_fn(|| source.next_line().unwrap());
        lines.map(|line| format!("{} {}", line.number, line.text)).collect()
    }

    fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    }

    #[test]
    fn every_encoding_and_line_ending_gives_the_same_lines() {
        for ending in ["\n", "\r\n", "\r"] {
            let text = ["máquina", " ", "x1"].join(ending);
            let marked = format!("\u{feff}{text}{ending}");
            let files = [
                (text.clone().into_bytes(), "1 máquina"),
                (marked.clone().into_bytes(), "1 máquina"),
                (utf16(&marked, u16::to_le_bytes), "1 máquina"),
                (utf16(&marked, u16::to_be_bytes), "1 máquina"),
                (encoding_rs::WINDOWS_1252.encode(&text).0.into_owned(), "1 m\u{fffd}quina"),
            ];
            for (file, first) in files {
                assert_eq!(lines(&file[..]), [first, "3 x1"], "{file:?}");
                assert_eq!(lines(Trickle(&file)), [first, "3 x1"], "{file:?}");
            }
        }
    }

    #[test]
    fn text_that_is_not_utf8_is_to_be_saved_so() {
        let unmarked = utf16("a\nb", u16::to_le_bytes);
        let errors = [
            Source::new("test", &unmarked[..]).next_line().unwrap_err(),
            Source::new("test", &unmarked[1..]).peek_char().unwrap_err(),
            Source::default().fault("\"7\u{fffd}%\" is not a probability"),
        ];
        for error in errors {
            assert!(error.to_string().ends_with("save the file as UTF-8"), "{error}");
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        for (byte, cause) in
            [(b'-', "test, line 1: the line is longer"), (0, "line 1: there is a NUL")]
        {
            let error = Source::new("test", io::repeat(byte)).next_line().unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}
