//! The secret in the board's address, without which the server lets nobody in.

use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Context, Result};
use sha1::{Digest, Sha1};

use super::private;
use super::store::Store;

const FILE: &str = "secret";
const REDIRECT: &str = "open.html";
/// Hexadecimal, for 128 bits.
const DIGITS: usize = 32;

/// It is in the address and not in a cookie, which a browser would also send to other users' servers on this computer.
pub struct Secret(String);

impl Secret {
    /// The one that the store keeps, so that an open tab finds a restarted server. If it keeps none, a new one.
    pub fn of(store: &Store) -> Result<Secret> {
        let is_sound =
            |text: &String| text.len() == DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        if let Some(kept) = private::read(&store.path(FILE)).filter(is_sound) {
            return Ok(Secret(kept));
        }
        let mut random = [0; DIGITS / 2];
        getrandom::fill(&mut random).context("the system gives no random numbers")?;
        let secret = format!("{:0DIGITS$x}", u128::from_le_bytes(random));
        // If the store cannot be written, the page says so.
        if store.create_folder().is_ok() {
            _ = store.write(FILE, &secret);
        }
        Ok(Secret(secret))
    }

    pub fn address(&self, server: SocketAddr) -> String {
        format!("http://{server}/?{}", self.query())
    }

    /// Writes a private page that leads to the address. Any user can see the arguments that a browser was started with.
    pub fn write_redirect(&self, server: SocketAddr, store: &Store) -> Result<PathBuf> {
        let address = self.address(server);
        let page = format!(
            "<!doctype html>\n<meta http-equiv=\"refresh\" content=\"0; url={address}\">\n\
             <title>Sente</title>\n<a href=\"{address}\">Go to the board</a>\n"
        );
        store.write(REDIRECT, &page)?;
        Ok(std::path::absolute(store.path(REDIRECT))?)
    }

    /// Takes as long wherever a guess goes wrong.
    pub fn admits(&self, query: &str) -> bool {
        let own = self.query();
        let difference = own.bytes().zip(query.bytes()).fold(0, |bits, (one, other)| bits | one ^ other);
        own.len() == query.len() && difference == 0
    }

    /// Challenge and response, by which a tab knows that its port has not gone to another user's program. The host is
    /// part of it, so an answer from another port is of no use. A collision of SHA-1 would not help to forge one.
    pub fn response(&self, host: &str, challenge: &str) -> Vec<u8> {
        Sha1::digest(format!("{} {host} {challenge}", self.query())).to_vec()
    }

    fn query(&self) -> String {
        format!("secret={}", self.0)
    }
}
