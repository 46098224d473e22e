//! Gets output from the binary: from one run, from a command that keeps running, or from its server.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

/// It only turns a hang into a failure.
const TIMEOUT: Duration = Duration::from_secs(120);

#[derive(Default)]
pub struct Output {
    /// An exit status or an HTTP status.
    pub status: Option<i32>,
    pub text: String,
    pub stderr: String,
}

impl Output {
    pub fn of_text(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn of_run(mut command: Command) -> Self {
        let output = command.output().expect("the binary starts");
        Self {
            status: output.status.code(),
            text: String::from_utf8(output.stdout).expect("the output is UTF-8"),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    /// HTTP/1.0 is used because its body is never sent in chunks.
    pub fn of_request(port: u16, path: &str) -> Self {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).expect("the server listens");
        stream.set_read_timeout(Some(TIMEOUT)).expect("the timeout is valid");
        let request = format!("GET {path} HTTP/1.0\r\nHost: 127.0.0.1:{port}\r\n\r\n");
        stream.write_all(request.as_bytes()).expect("the server reads");
        let mut response = String::new();
        stream.read_to_string(&mut response).expect("the server answers");
        let (head, body) = response.split_once("\r\n\r\n").expect("an HTTP response");
        let status = head.split(' ').nth(1).and_then(|status| status.parse().ok());
        Self { status, ..Self::of_text(body.to_owned()) }
    }
}

/// A command that keeps running. It is ended when this is dropped.
pub struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    pub fn start(mut command: Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().expect("the binary starts");
        let stdout = BufReader::new(child.stdout.take().expect("the output is piped"));
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            for line in stdout.lines().map_while(Result::ok) {
                if sender.send(line).is_err() {
                    break;
                }
            }
        });
        Self { child, lines }
    }

    pub fn send(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().expect("the input is open"), "{line}").expect("it still reads");
    }

    pub fn line(&self) -> String {
        self.lines.recv_timeout(TIMEOUT).expect("another line of output")
    }

    /// Closes its input and waits for it to end.
    pub fn finish(&mut self) -> Output {
        let status = self.child.wait().expect("the process was started");
        Output { status: status.code(), ..Output::default() }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
