//! HTTP by hand, so that a test can leave out or change any header.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::Value;

#[derive(Clone)]
pub struct Client {
    pub address: String,
    pub token: String,
}

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Response {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

impl Client {
    pub fn new(url: &str) -> Self {
        let (address, token) = url.strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
        Self { address: address.into(), token: token.into() }
    }

    pub fn get(&self, path: &str) -> String {
        format!("GET {path} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n\r\n", self.address)
    }

    /// As the page sends it.
    pub fn post(&self, path: &str, body: &str) -> String {
        let Self { address, token } = self;
        format!(
            "POST {path} HTTP/1.1\r\nHost: {address}\r\nOrigin: http://{address}\r\nAuthorization: Bearer {token}\r\n\
            Connection: close\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
    }

    pub fn begin(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    pub fn send(&self, request: &str) -> Response {
        let mut text = String::new();
        // The server resets a connection whose body it did not read, after it has answered.
        _ = self.begin(request).read_to_string(&mut text);
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Response { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }
}
