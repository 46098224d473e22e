//! Messages on standard input and output.
//!
//! `lsp-server` has a transport too, but that ends at the first malformed message, and allocates whatever length a
//! header states.

mod frames;

use std::io::{self, Write};

use crossbeam_channel::{Receiver, unbounded};
use lsp_server::{ErrorCode, Message, Notification, Request};
use serde::Deserialize;
use serde_json::{Value, json};

use frames::Frames;

pub(crate) enum Incoming {
    Request(Request),
    Notification(Notification),
    /// The server needs none of the editor's responses.
    Response,
    Malformed(Malformed),
}

pub(crate) struct Malformed {
    /// Null if it could not be read.
    id: Value,
    code: ErrorCode,
    reason: String,
}

/// Reads standard input on a thread of its own. The channel closes when the input ends.
pub(crate) fn listen() -> io::Result<Receiver<Incoming>> {
    let (sender, receiver) = unbounded();
    std::thread::Builder::new().spawn(move || {
        for frame in Frames::new(io::stdin().lock()) {
            let incoming = match frame {
                Ok(json) => classify(json),
                Err(reason) => {
                    Incoming::Malformed(Malformed { id: Value::Null, code: ErrorCode::ParseError, reason })
                }
            };
            if sender.send(incoming).is_err() {
                return;
            }
        }
    })?;
    Ok(receiver)
}

pub(crate) fn send(message: impl Into<Message>) {
    // If the editor is gone, the input ends too.
    let _ = message.into().write(&mut io::stdout().lock());
}

/// A `Response` cannot have every id that this answer may need.
pub(crate) fn refuse_malformed(Malformed { id, code, reason }: Malformed) {
    let error = json!({"code": code as i32, "message": reason});
    let body = json!({"jsonrpc": "2.0", "id": id, "error": error}).to_string();
    let mut output = io::stdout().lock();
    let _ = write!(output, "Content-Length: {}\r\n\r\n{body}", body.len()).and_then(|()| output.flush());
}

fn classify(json: Value) -> Incoming {
    let invalid = |id: Option<Value>, reason: &str| {
        let id = id.filter(|id| id.is_number() || id.is_string()).unwrap_or_default();
        Incoming::Malformed(Malformed { id, code: ErrorCode::InvalidRequest, reason: reason.to_owned() })
    };
    let Value::Object(mut message) = json else { return invalid(None, "a message must be a JSON object") };
    let id = message.remove("id");
    let params = message.remove("params").unwrap_or_default();
    let method = match message.remove("method") {
        Some(Value::String(method)) => method,
        None if message.contains_key("result") || message.contains_key("error") => return Incoming::Response,
        _ => return invalid(id, "a message needs a \"method\" that is a string"),
    };
    let Some(id) = id else { return Incoming::Notification(Notification { method, params }) };
    match Deserialize::deserialize(&id) {
        Ok(id) => Incoming::Request(Request { id, method, params }),
        Err(_) => invalid(Some(id), "an \"id\" must be a string, or a whole number of at most 32 bits"),
    }
}
