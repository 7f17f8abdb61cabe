//! The columns of a table of dice, by their headings.

use itertools::Itertools;

use crate::dice::Faces;
use crate::files::table;
use crate::files::table::{Heading, Role, named};

pub(super) const NAME: Role = Role { option: "name_column", find: names };
pub(super) const WEIGHT: Role = Role { option: "weight_column", find: weights };
pub(super) const FACE: Role = Role { option: "face_column", find: sides };
pub(super) const COUNT: Role = Role { option: "count_column", find: counts };
pub(super) const WILD: Role = Role { option: "wild_column", find: wilds };

pub(super) const CHANCE: &str =
    "weights weight probabilities probability probs prob chances chance odds";

pub(super) fn names(headings: &[Heading], faces: Faces) -> Vec<Vec<usize>> {
    let words = "die name dice diename dicename item kostka název würfel dé nom кость название";
    let columns = words
        .split(' ')
        .flat_map(|word| headings.iter().positions(move |heading| heading.name == word));
    not_of_faces(columns.map(|column| vec![column]), headings, faces).take(1).collect()
}

/// A face may be called `joker` or `count`, and its column then holds a weight and nothing else.
fn not_of_faces(
    sets: impl IntoIterator<Item = Vec<usize>>,
    headings: &[Heading],
    faces: Faces,
) -> impl Iterator<Item = Vec<usize>> {
    let taken =
        if faces.are_numbered() { Vec::new() } else { listed_faces(headings, faces).concat() };
    sets.into_iter().filter(move |set| !taken.contains(&set[0]))
}

/// Any headings that mention each face; or one that lists all the weights.
fn weights(headings: &[Heading], faces: Faces) -> Vec<Vec<usize>> {
    let sets = if faces.are_numbered() {
        numbered_faces(headings, faces.sides)
    } else {
        listed_faces(headings, faces)
    };
    if sets.is_empty() { named(headings, CHANCE, "side face die dice of") } else { sets }
}

/// Headings that differ only in the face that they mention, in the order of the rule file.
fn listed_faces(headings: &[Heading], faces: Faces) -> Vec<Vec<usize>> {
    let first = faces.at(0);
    let set = |beside: String| {
        let column = |face| {
            let mentions =
                |heading: &Heading| heading.beside(face, faces).as_ref() == Some(&beside);
            headings.iter().position(mentions)
        };
        faces.as_listed().map(column).collect::<Option<Vec<_>>>()
    };
    headings
        .iter()
        .filter_map(|heading| heading.beside(first, faces))
        .unique()
        .filter_map(set)
        .collect()
}

/// A column numbered 0 is a joker's.
fn numbered_faces(headings: &[Heading], sides: usize) -> Vec<Vec<usize>> {
    let mut all = table::numbered(headings);
    all.retain(|(_, letters, _)| !["die", "dice"].contains(letters));
    let mut by_letters = all.iter().into_group_map_by(|column| column.1);
    let alike = all.iter().filter_map(|first| by_letters.remove(first.1));
    let is_whole = |faces: Vec<usize>| faces == (0..=sides).collect_vec()[faces[0].min(1)..];
    let sets = alike.chain([all.iter().collect()]).filter(|set| !set.is_empty()).unique();
    let sets = sets.filter(|set| is_whole(set.iter().map(|column| column.0).collect()));
    sets.map(|set| set.iter().map(|column| column.2).collect()).collect()
}

/// A heading for each side of the die, or one that lists what they show.
fn sides(headings: &[Heading], _: Faces) -> Vec<Vec<usize>> {
    let each =
        table::numbered(headings).into_iter().filter(|column| ["side", "face"].contains(&column.1));
    let each = Some(each.map(|column| column.2).collect_vec()).filter(|columns| columns.len() > 1);
    each.into_iter().chain(named(headings, "faces sides", "die dice")).collect()
}

fn counts(headings: &[Heading], faces: Faces) -> Vec<Vec<usize>> {
    let words = "count quantity qty owned amount copies anzahl počet quantité количество";
    not_of_faces(named(headings, words, "number num of dice die"), headings, faces).collect()
}

fn wilds(headings: &[Heading], faces: Faces) -> Vec<Vec<usize>> {
    let wilds = named(headings, "wild wildcard joker", &format!("face side of w p {CHANCE}"));
    not_of_faces(wilds, headings, faces).collect()
}
