//! A test language: English with each vowel accented and doubled, which makes it a third longer.

use snakepit_client::Language;

const VOWELS: [&str; 2] = ["aeiouAEIOU", "àéîõüÀÉÎÕÜ"];

pub fn source() -> String {
    include_str!("../../client/languages/en.ftl")
        .lines()
        .map(|line| pad_line(line) + "\n")
        .collect()
}

fn pad_line(line: &str) -> String {
    let text_at = match line.trim_start().chars().next() {
        None | Some('#') => line.len(),
        Some('[' | '*') => line.find(']').unwrap(),
        _ if line.starts_with(' ') => 0,
        _ => line.find('=').unwrap(),
    };
    let (mut padded, mut is_in_braces) = (String::from(&line[..text_at]), false);
    for letter in line[text_at..].chars() {
        is_in_braces = letter == '{' || (is_in_braces && letter != '}');
        match VOWELS[0].find(letter).filter(|_| !is_in_braces) {
            Some(index) => padded.extend([VOWELS[1].chars().nth(index).unwrap(); 2]),
            None => padded.push(letter),
        }
    }
    padded
}

/// A word that has not been through this language. Paths, addresses and codes don't count.
pub fn english_word(text: &str) -> Option<&str> {
    let names_a_language = Language::all().iter().any(|language| language.name == text);
    // The HTTP bot's own status line.
    if names_a_language || text.starts_with("500 ") {
        return None;
    }
    let is_data = |word: &str| word.contains(['/', '_', '=']) || word.contains(char::is_numeric);
    let words = text.split_whitespace().filter(|word| !is_data(word));
    let mut words = words.map(|word| word.trim_matches(|letter: char| !letter.is_alphabetic()));
    // What the tour's people and bots are called or shout. The others have no small vowels.
    let names =
        ["Snakepit", "Player", "Script", "Bo", "helm", "Adder", "Boa", "Cobra", "Diamondback"];
    words.find(|word| word.contains(['a', 'e', 'i', 'o', 'u']) && !names.contains(word))
}
