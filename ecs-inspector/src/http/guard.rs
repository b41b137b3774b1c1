//! Who may ask. Any site that the user visits can send requests to 127.0.0.1, and so can any user of the machine.

use std::{env, io};

use hyper::HeaderMap;
use hyper::header::{AUTHORIZATION, HOST, ORIGIN};
use subtle::ConstantTimeEq;

const TOKEN_VARIABLE: &str = "ECS_INSPECTOR_TOKEN";
const SHORTEST_TOKEN: usize = 16;

pub struct Guard {
    port: u16,
    token: String,
    is_token_given: bool,
}

impl Guard {
    pub fn new(port: u16) -> io::Result<Self> {
        let given = env::var_os(TOKEN_VARIABLE);
        let token = match &given {
            Some(given) => checked(&given.to_string_lossy())?,
            None => random()?,
        };
        Ok(Self { port, token, is_token_given: given.is_some() })
    }

    pub fn is_token_given(&self) -> bool {
        self.is_token_given
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/?token={}", self.port, self.token)
    }

    /// Whether the request was addressed to this server, by no page or by its own. A site that points its own name at
    /// 127.0.0.1 still sends that name as `Host`.
    pub fn is_local(&self, headers: &HeaderMap) -> bool {
        let all_ours = |name, scheme| {
            headers.get_all(name).iter().all(|value| value.to_str().is_ok_and(|value| self.is_ours(value, scheme)))
        };
        headers.contains_key(HOST) && all_ours(HOST, "") && all_ours(ORIGIN, "http://")
    }

    fn is_ours(&self, address: &str, scheme: &str) -> bool {
        let Some(authority) = address.strip_prefix(scheme) else { return false };
        let (host, port) = authority.split_once(':').unwrap_or((authority, "80"));
        matches!(host, "127.0.0.1" | "localhost") && port == self.port.to_string()
    }

    pub fn has_token(&self, headers: &HeaderMap) -> bool {
        let given = headers.get(AUTHORIZATION).and_then(|value| value.as_bytes().strip_prefix(b"Bearer "));
        given.is_some_and(|given| given.ct_eq(self.token.as_bytes()).into())
    }
}

pub fn random() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(format!("no random token can be made: {error}")))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

fn checked(token: &str) -> io::Result<String> {
    if token.len() >= SHORTEST_TOKEN && token.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Ok(token.into());
    }
    let message = format!("{TOKEN_VARIABLE} must be {SHORTEST_TOKEN} or more letters and digits; or unset it");
    Err(io::Error::new(io::ErrorKind::InvalidInput, message))
}

#[cfg(test)]
mod tests {
    use super::checked;

    #[test]
    fn a_given_token_must_be_long_and_fit_in_an_address() {
        assert!(checked("0123456789abcdeF").is_ok());
        for token in ["", "0123456789abcde", "0123456789abcdef&x"] {
            assert!(checked(token).unwrap_err().to_string().contains("ECS_INSPECTOR_TOKEN must be 16 or more"));
        }
    }
}
