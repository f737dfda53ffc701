//! The session's side.

use anyhow::{Result, anyhow, ensure};
use js_sys::{Array, Error, Function};
use sente::session::{
    Driver, Event, Finding, HEAD, Host, Job, Message, Parts, RecentGame, Settings, SettingsChange, TableId,
    TakenOver, recent_games,
};
use wasm_bindgen::prelude::*;

use crate::{json, random_seed};

#[wasm_bindgen(typescript_custom_section)]
const INTERFACES: &str = "
export interface Outbox {
  send(message: string): void;
  work(id: bigint, job: string, leastMs: number): void;
  rest(): void;
}

export interface Store {
  /** Each workbook's number and its time of writing in milliseconds, the latest first. */
  tables(): Promise<[number, number][]>;
  part(table: number, name: string): Promise<string | undefined>;
  parts(table: number): Promise<[string, string][]>;
  /** False, and nothing is written, if another tab has changed it. */
  keep(table: number, names: string[], texts: string[]): Promise<boolean>;
  /** What releases it, or null if another tab has it. */
  lock(table: number): Promise<(() => void) | null>;
  settings(): Promise<string | undefined>;
  keepSettings(text: string): Promise<void>;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Outbox")]
    pub type Outbox;

    #[wasm_bindgen(method)]
    fn send(this: &Outbox, message: &str);
    #[wasm_bindgen(method)]
    fn work(this: &Outbox, id: u64, job: &str, least_ms: f64);
    #[wasm_bindgen(method)]
    fn rest(this: &Outbox);

    #[wasm_bindgen(typescript_type = "Store")]
    pub type Store;

    #[wasm_bindgen(method, catch)]
    async fn tables(this: &Store) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    async fn part(this: &Store, table: TableId, name: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    async fn parts(this: &Store, table: TableId) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    async fn keep(
        this: &Store,
        table: TableId,
        names: Vec<String>,
        texts: Vec<String>,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    async fn lock(this: &Store, table: TableId) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    async fn settings(this: &Store) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = keepSettings)]
    async fn keep_settings(this: &Store, text: &str) -> Result<(), JsValue>;
}

/// One call must have ended before the next is made.
#[wasm_bindgen]
pub struct Tab(Driver<BrowserHost>);

#[wasm_bindgen]
impl Tab {
    pub async fn open(outbox: Outbox, store: Store) -> Tab {
        let host = BrowserHost { outbox, store };
        let settings = host.settings().await;
        Tab(Driver::new(host, settings, 1, random_seed()))
    }

    pub async fn command(&mut self, command: String) {
        self.0.feed(Event::Command(command)).await;
    }

    pub async fn upload(&mut self, bytes: Vec<u8>) {
        self.0.feed(Event::Upload(bytes)).await;
    }

    /// Without a finding, the engine has failed.
    pub async fn found(&mut self, job: u64, finding: Option<String>) -> Result<(), JsError> {
        let finding = finding.map_or(Ok(Finding::Failure), |text| serde_json::from_str(&text))?;
        self.0.feed(Event::Found(job, finding)).await;
        Ok(())
    }

    pub async fn idle(&mut self) {
        self.0.feed(Event::Idle).await;
    }
}

struct BrowserHost {
    outbox: Outbox,
    store: Store,
}

/// Calls the function that releases it.
struct Lock(Function);

impl Drop for Lock {
    fn drop(&mut self) {
        _ = self.0.call0(&JsValue::NULL);
    }
}

impl BrowserHost {
    async fn settings(&self) -> Settings {
        Settings::restore(
            &self.store.settings().await.ok().and_then(|text| text.as_string()).unwrap_or_default(),
        )
    }

    /// With the time in seconds. A store that cannot be read has none, and says why when it is written.
    async fn timed_tables(&self) -> Vec<(TableId, u64)> {
        let tables = self.store.tables().await.map(pairs).unwrap_or_default();
        let numbers =
            |(table, ms): &(JsValue, JsValue)| Some((table.as_f64()? as TableId, ms.as_f64()? as u64 / 1000));
        tables.iter().filter_map(numbers).collect()
    }
}

impl Host for BrowserHost {
    type Lock = Lock;

    fn send(&mut self, message: Message) {
        self.outbox.send(&json(&message));
    }

    fn work_on(&mut self, job: Option<Job>) {
        match job {
            Some(job) => self.outbox.work(job.id, &json(&job), job.least_time().as_millis() as f64),
            None => self.outbox.rest(),
        }
    }

    async fn tables(&mut self) -> Vec<TableId> {
        self.timed_tables().await.into_iter().map(|(table, _)| table).collect()
    }

    async fn recent(&mut self, except: TableId) -> Vec<RecentGame> {
        let mut heads = Vec::new();
        for (table, seconds) in self.timed_tables().await.into_iter().filter(|&(table, _)| table != except) {
            let head = self.store.part(table, HEAD).await.ok().and_then(|head| head.as_string());
            heads.extend(head.map(|head| (table, seconds, head)));
        }
        recent_games(heads.into_iter())
    }

    async fn lock(&mut self, table: TableId) -> Result<Option<Lock>> {
        Ok(self.store.lock(table).await.map_err(cause)?.dyn_into().ok().map(Lock))
    }

    async fn parts(&mut self, table: TableId) -> Result<Parts> {
        let parts = pairs(self.store.parts(table).await.map_err(cause)?);
        let parts: Parts =
            parts.iter().filter_map(|(name, text)| name.as_string().zip(text.as_string())).collect();
        ensure!(parts.contains_key(HEAD), "that game is no longer kept");
        Ok(parts)
    }

    async fn keep(&mut self, table: TableId, parts: &[(String, String)]) -> Result<()> {
        let (names, texts) = parts.iter().cloned().unzip();
        ensure!(self.store.keep(table, names, texts).await.map_err(cause)?.is_truthy(), TakenOver);
        Ok(())
    }

    async fn keep_settings(&mut self, change: SettingsChange) -> Result<()> {
        let settings = change.applied_to(self.settings().await);
        self.store.keep_settings(&settings.stored()).await.map_err(cause)
    }
}

fn pairs(list: JsValue) -> Vec<(JsValue, JsValue)> {
    Array::from(&list).iter().map(|pair| Array::from(&pair)).map(|pair| (pair.get(0), pair.get(1))).collect()
}

fn cause(thrown: JsValue) -> anyhow::Error {
    anyhow!(String::from(thrown.unchecked_into::<Error>().message()))
}
