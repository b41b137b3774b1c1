//! What surrounds the MessagePack of a binary save: a signature, its length and its checksum.

use std::cmp::Ordering;

use crate::error::{Error, ErrorKind};

/// No text starts with its first byte.
const SIGNATURE: &[u8; 8] = b"\x89ECSsave";
const HEAD: usize = SIGNATURE.len() + size_of::<u64>() + size_of::<u32>();

pub fn seal<E>(write: impl FnOnce(&mut Vec<u8>) -> Result<(), E>) -> Result<Vec<u8>, E> {
    let mut bytes = vec![0; HEAD];
    write(&mut bytes)?;
    let (head, body) = bytes.split_at_mut(HEAD);
    let (len, checksum) = (body.len() as u64, crc32fast::hash(body));
    head.copy_from_slice(&[&SIGNATURE[..], &len.to_le_bytes(), &checksum.to_le_bytes()].concat());
    Ok(bytes)
}

/// Whether these bytes are a binary save, or were one before they were cut or one byte of the signature changed.
pub fn is_sealed(bytes: &[u8]) -> bool {
    let wrong = bytes.iter().zip(SIGNATURE).filter(|(found, expected)| found != expected).count();
    !bytes.is_empty() && wrong <= usize::from(bytes.len() >= SIGNATURE.len())
}

/// The MessagePack, if it is as it was written.
pub fn open(bytes: &[u8]) -> Result<&[u8], Error> {
    let cut_short =
        || Error::new(ErrorKind::CutShort, format_args!("the save is cut short after {} bytes", bytes.len()));
    let (signature, rest) = bytes.split_first_chunk().ok_or_else(cut_short)?;
    let (&len, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let (&checksum, body) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let len = usize::try_from(u64::from_le_bytes(len)).unwrap_or(usize::MAX);
    let is_sound = |body: &[u8]| crc32fast::hash(body) == u32::from_le_bytes(checksum);
    match body.len().cmp(&len) {
        Ordering::Equal if signature == SIGNATURE && is_sound(body) => Ok(body),
        // If the checksum fits what is there, it is the length that changed.
        Ordering::Less if !is_sound(body) => Err(cut_short()),
        Ordering::Greater if is_sound(&body[..len]) => {
            let cause = format_args!("trailing text: {} bytes follow the save; remove them", body.len() - len);
            Err(Error::new(ErrorKind::TrailingText, cause))
        }
        _ => Err(Error::new(ErrorKind::Damaged, "the save is damaged: its checksum does not match")),
    }
}
