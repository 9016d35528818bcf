//! What the page can ask.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;
use wazir::compare::Race;
use wazir::preview::{self, Sketch};
use wazir::{Error, Registry, Result};

use crate::answering::{self, Asked};
use crate::edit::{self, Edit};
use crate::fault::Fault;
use crate::{completion, host, outline};

/// A class should not wait long for a race.
const RACE_RUNS: u32 = 3;
const RACE_BUDGET: Duration = Duration::from_secs(2);

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
enum Request {
    Answer { config: String, input: String, side: usize },
    Cases { config: String, input: String, side: usize },
    Picture { config: String, input: String, place: usize },
    Sketch { config: String, query: usize, side: usize },
    Outline { config: String, query: usize },
    Tools { config: String },
    Edit { config: String, query: usize, edit: Edit },
    Complete { before: String, after: String },
    Pieces,
    Piece { config: String, name: String },
    Race { config: String, input: String, strategies: Vec<String> },
}

/// What a request gives.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Reply {
    json: String,
    output: Vec<u8>,
}

#[wasm_bindgen]
impl Reply {
    /// All but the output.
    pub fn json(&self) -> String {
        self.json.clone()
    }

    /// What the command would print. It may be large, so it crosses as bytes, once.
    #[wasm_bindgen(js_name = intoOutput)]
    pub fn into_output(self) -> Vec<u8> {
        self.output
    }
}

/// Replies to one request. Its JSON has a `value`, or else a `fault`.
pub fn reply(request: &str) -> Reply {
    let mut output = Vec::new();
    let request = serde_json::from_str(request).map_err(|error| Error::new(error.to_string()));
    let json = match request.and_then(|request| serve(request, &mut output)) {
        Ok(value) => json!({ "value": value }),
        Err(error) => json!({ "fault": Fault::error(&error) }),
    };
    Reply { json: json.to_string(), output }
}

fn serve(request: Request, output: &mut Vec<u8>) -> Result<Value> {
    let registry = &Registry::standard();
    Ok(match request {
        Request::Answer { config, input, side } => {
            json!(answering::answer(&Asked::new(registry, &config, &input)?, side, output))
        }
        Request::Cases { config, input, side } => {
            json!(answering::cases(&Asked::new(registry, &config, &input)?, side))
        }
        Request::Picture { config, input, place } => {
            json!(answering::picture(&Asked::new(registry, &config, &input)?, place)?)
        }
        Request::Sketch { config, query, side } => {
            json!(Sketch::new(&registry.parse(&config)?, query)?.panel(side))
        }
        Request::Outline { config, query } => json!(outline::outline(registry, &config, query)),
        Request::Tools { config } => {
            json!(outline::tools(&Sketch::new(&registry.parse(&config)?, 0)?))
        }
        Request::Edit { config, query, edit } => {
            json!(edit::apply(registry, &config, query, &edit)?)
        }
        Request::Complete { before, after } => {
            json!(completion::complete(registry, &before, &after))
        }
        Request::Pieces => json!(preview::pieces(registry)),
        Request::Piece { config, name } => json!(preview::piece(registry, &config, &name)?),
        Request::Race { config, input, strategies } => {
            let race =
                Race::new(registry).strategies(strategies).runs(RACE_RUNS).budget(RACE_BUDGET);
            let race = race.progress(host::on_share);
            let Asked { plan, input } = Asked::new(registry, &config, &input)?;
            let comparison = match input {
                Some(input) => race.cases(&plan, input.as_bytes()),
                None => race.plan(&plan),
            };
            json!(comparison?.report(registry)?)
        }
    })
}
