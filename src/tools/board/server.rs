//! The HTTP side: the page's files and its socket, for the page alone and for its owner alone.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::Router;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;

use super::host::{Common, start};
use super::secret::Secret;
use crate::session::{self, Event, MAX_MESSAGE_BYTES};
use crate::tools::web::{Asset, SHARED, assets};

/// The same every time if it is free, so that a tab left open finds a restarted server.
const USUAL_PORT: u16 = 5515;
const SOCKET: &str = "/socket";

const PAGE: &[Asset] = assets![
    "page/address.js",
    "page/analysis.js",
    "page/clicks.js",
    "page/controls.js",
    "page/dialogs.css",
    "page/explorer.css",
    "page/explorer.js",
    "page/files.js",
    "page/forms.js",
    "page/host.js",
    "page/icon.svg",
    "page/layout.css",
    "page/main.js",
    "page/new-game.js",
    "page/notice.js",
    "page/output.js",
    "page/panel.css",
    "page/prompt.js",
    "page/review.js",
    "page/session.js",
    "page/settings.js",
    "page/setup.js",
    "page/share.js",
    "page/surface.js",
    "page/tree.js",
    "page/warnings.js",
];

const REPLY_HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    // No request names the whole address, with its secret.
    (header::REFERRER_POLICY, "strict-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

/// Listens on loopback: on this port, or else on the usual one or any.
pub fn listen(port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let wanted = port.unwrap_or(USUAL_PORT);
    match bind(wanted) {
        Err(error) if port.is_none() && error.kind() == ErrorKind::AddrInUse => bind(0),
        bound => bound,
    }
    .with_context(|| format!("cannot listen on port {wanted}"))
}

/// Serves until the process ends.
pub fn serve(listener: TcpListener, secret: Secret, shared: Common) -> Result<()> {
    let port = listener.local_addr()?.port();
    let file =
        |Asset { name, text }| get(move || async move { ([(header::CONTENT_TYPE, media_type(name))], text) });
    let index = Asset { name: "index.html", text: include_str!("page/index.html") };
    let mut routes = Router::new().route("/", file(index)).route(SOCKET, get(upgrade));
    let secret = Arc::new(secret);
    routes = routes.route_layer(from_fn_with_state(secret.clone(), require_secret));
    routes = routes.route("/challenge", get(respond).with_state(secret));
    // The addresses mirror the source tree, so that the modules' imports hold in both.
    for (folder, files) in [("web", SHARED), ("board", PAGE)] {
        for &asset in files {
            routes = routes.route(&format!("/{folder}/{}", asset.name), file(asset));
        }
    }
    let routes = routes.layer(from_fn_with_state(port, guard)).with_state(Arc::new(shared));

    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener =
            tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| _ = stream.set_nodelay(true));
        Ok(axum::serve(listener, routes).await?)
    })
}

fn media_type(name: &str) -> String {
    format!("{}; charset=utf-8", mime_guess::from_path(name).first_or_text_plain())
}

async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let has_body = headers.contains_key(header::TRANSFER_ENCODING)
        || headers.get(header::CONTENT_LENGTH).is_some_and(|length| length != "0");
    let mut response = if !is_own_page(headers, port, request.uri().path() == SOCKET) {
        (StatusCode::FORBIDDEN, "Sente answers only its own page, at the address that it printed.\n")
            .into_response()
    } else if has_body {
        (StatusCode::PAYLOAD_TOO_LARGE, "No request to Sente has a body.\n").into_response()
    } else {
        next.run(request).await
    };
    response.headers_mut().extend(REPLY_HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// For the page and its socket. The other files are the same for everybody.
async fn require_secret(State(secret): State<Arc<Secret>>, request: Request, next: Next) -> Response {
    if secret.admits(request.uri().query().unwrap_or_default()) {
        return next.run(request).await;
    }
    let advice = "Open the whole address that `sente board` printed, with its secret.\n\
                  A link to a position or a game opens when it is pasted into that page.\n";
    (StatusCode::FORBIDDEN, advice).into_response()
}

async fn respond(State(secret): State<Arc<Secret>>, request: Request) -> Vec<u8> {
    secret.response(host_of(request.headers()), request.uri().query().unwrap_or_default())
}

fn host_of(headers: &HeaderMap) -> &str {
    headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default()
}

/// `Host` gives away a foreign name that was pointed at loopback, and `Origin` a foreign page. Browsers
/// leave `Origin` out when they merely load a page, but never when they open a socket.
fn is_own_page(headers: &HeaderMap, port: u16, needs_origin: bool) -> bool {
    let host = host_of(headers);
    let (name, given_port) = host.split_once(':').unwrap_or((host, "80"));
    let is_own_origin = |origin: &HeaderValue| *origin == format!("http://{host}");
    matches!(name, "127.0.0.1" | "localhost")
        && given_port == port.to_string()
        && headers.get(header::ORIGIN).map_or(!needs_origin, is_own_origin)
}

async fn upgrade(State(shared): State<Arc<Common>>, request: WebSocketUpgrade) -> Response {
    let request = request.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    request.on_upgrade(|socket| relay(socket, shared))
}

/// Carries messages between a tab and its session until either has gone.
async fn relay(mut socket: WebSocket, shared: Arc<Common>) {
    let (to_page, mut replies) = tokio::sync::mpsc::unbounded_channel();
    let text_of = |message: session::Message| {
        Message::text(serde_json::to_string(&message).expect("its keys are all strings"))
    };
    let session = match start(shared, move |message| _ = to_page.send(text_of(message))) {
        Ok(session) => session,
        // The page tries again by itself.
        Err(error) => {
            let text = format!("the system refuses a thread for this tab: {error}");
            _ = socket.send(text_of(session::Message::Refusal { text })).await;
            return;
        }
    };
    loop {
        let is_open = tokio::select! {
            received = socket.recv() => match received {
                Some(Ok(Message::Text(text))) => session.send(Some(Event::Command(text.to_string()))).is_ok(),
                Some(Ok(Message::Binary(bytes))) => session.send(Some(Event::Upload(bytes.into()))).is_ok(),
                Some(Ok(_)) => true,
                Some(Err(_)) | None => false,
            },
            reply = replies.recv() => match reply {
                Some(text) => socket.send(text).await.is_ok(),
                None => false,
            },
        };
        if !is_open {
            _ = session.send(None);
            return;
        }
    }
}
