//! Maps from entity index to value, as a textbook has them.

use std::collections::HashMap;

pub trait Collection: 'static {
    type Value;

    /// Whether its values are side by side.
    const IS_SLICE: bool = false;

    fn new(capacity: usize) -> Self;
    fn insert(&mut self, index: u32, value: Self::Value);
    fn remove(&mut self, index: u32) -> Option<Self::Value>;
    fn get_mut(&mut self, index: u32) -> Option<&mut Self::Value>;
    fn iter_mut(&mut self) -> impl Iterator<Item = (u32, &mut Self::Value)>;
    fn copy_from(&mut self, source: &Self);
}

pub struct OptionVec<T>(Vec<Option<T>>);

impl<T: Clone + 'static> Collection for OptionVec<T> {
    type Value = T;

    fn new(capacity: usize) -> Self {
        Self((0..capacity).map(|_| None).collect())
    }

    fn insert(&mut self, index: u32, value: T) {
        self.0[index as usize] = Some(value);
    }

    fn remove(&mut self, index: u32) -> Option<T> {
        self.0[index as usize].take()
    }

    fn get_mut(&mut self, index: u32) -> Option<&mut T> {
        self.0[index as usize].as_mut()
    }

    fn iter_mut(&mut self) -> impl Iterator<Item = (u32, &mut T)> {
        self.0.iter_mut().enumerate().filter_map(|(index, slot)| Some((index as u32, slot.as_mut()?)))
    }

    fn copy_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

/// Values side by side, and the entity index of each.
struct Rows<T> {
    indices: Vec<u32>,
    values: Vec<T>,
}

impl<T: Clone> Rows<T> {
    fn new() -> Self {
        Self { indices: Vec::new(), values: Vec::new() }
    }

    fn iter_mut(&mut self) -> impl Iterator<Item = (u32, &mut T)> {
        self.indices.iter().copied().zip(&mut self.values)
    }

    fn copy_from(&mut self, source: &Self) {
        self.indices.clone_from(&source.indices);
        self.values.clone_from(&source.values);
    }
}

pub struct SortedVec<T>(Rows<T>);

impl<T: Clone + 'static> Collection for SortedVec<T> {
    type Value = T;

    const IS_SLICE: bool = true;

    fn new(_capacity: usize) -> Self {
        Self(Rows::new())
    }

    fn insert(&mut self, index: u32, value: T) {
        match self.0.indices.binary_search(&index) {
            Ok(row) => self.0.values[row] = value,
            Err(row) => {
                self.0.indices.insert(row, index);
                self.0.values.insert(row, value);
            }
        }
    }

    fn remove(&mut self, index: u32) -> Option<T> {
        let row = self.0.indices.binary_search(&index).ok()?;
        self.0.indices.remove(row);
        Some(self.0.values.remove(row))
    }

    fn get_mut(&mut self, index: u32) -> Option<&mut T> {
        Some(&mut self.0.values[self.0.indices.binary_search(&index).ok()?])
    }

    fn iter_mut(&mut self) -> impl Iterator<Item = (u32, &mut T)> {
        self.0.iter_mut()
    }

    fn copy_from(&mut self, source: &Self) {
        self.0.copy_from(&source.0);
    }
}

pub struct SparseSet<T> {
    row_of: Vec<u32>,
    rows: Rows<T>,
}

const ABSENT: u32 = u32::MAX;

impl<T: Clone + 'static> Collection for SparseSet<T> {
    type Value = T;

    const IS_SLICE: bool = true;

    fn new(capacity: usize) -> Self {
        Self { row_of: vec![ABSENT; capacity], rows: Rows::new() }
    }

    fn insert(&mut self, index: u32, value: T) {
        if let Some(held) = self.get_mut(index) {
            *held = value;
            return;
        }
        self.row_of[index as usize] = self.rows.indices.len() as u32;
        self.rows.indices.push(index);
        self.rows.values.push(value);
    }

    fn remove(&mut self, index: u32) -> Option<T> {
        let row = Some(self.row_of[index as usize]).filter(|&row| row != ABSENT)?;
        self.row_of[*self.rows.indices.last()? as usize] = row;
        self.row_of[index as usize] = ABSENT;
        self.rows.indices.swap_remove(row as usize);
        Some(self.rows.values.swap_remove(row as usize))
    }

    fn get_mut(&mut self, index: u32) -> Option<&mut T> {
        self.rows.values.get_mut(self.row_of[index as usize] as usize)
    }

    fn iter_mut(&mut self) -> impl Iterator<Item = (u32, &mut T)> {
        self.rows.iter_mut()
    }

    fn copy_from(&mut self, source: &Self) {
        self.row_of.clone_from(&source.row_of);
        self.rows.copy_from(&source.rows);
    }
}

impl<T: Clone + 'static> Collection for HashMap<u32, T> {
    type Value = T;

    fn new(_capacity: usize) -> Self {
        HashMap::new()
    }

    fn insert(&mut self, index: u32, value: T) {
        HashMap::insert(self, index, value);
    }

    fn remove(&mut self, index: u32) -> Option<T> {
        HashMap::remove(self, &index)
    }

    fn get_mut(&mut self, index: u32) -> Option<&mut T> {
        HashMap::get_mut(self, &index)
    }

    fn iter_mut(&mut self) -> impl Iterator<Item = (u32, &mut T)> {
        HashMap::iter_mut(self).map(|(&index, value)| (index, value))
    }

    fn copy_from(&mut self, source: &Self) {
        self.clone_from(source);
    }
}
