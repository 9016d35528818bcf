//! Exact answers about any piece on any grid: paths, distances, attacks and more.
//!
//! A game needs no TOML. It keeps one [`World`], and a [`Mover`] for each kind of unit:
//!
//! ```
//! use wazir::{Cell, Mover, Piece, Tile, World};
//!
//! let rows = [[0, 1, 0], [0, 1, 0], [0, 0, 0]];
//! let mut world = World::from_rows(&rows, |&wall| if wall == 1 { Tile::WALL } else { Tile::FLOOR })?;
//! let mut scout = Mover::new(&Piece::named("king")?);
//! let (camp, tower) = (Cell::new(0, 0), Cell::new(0, 2));
//! assert_eq!(scout.path(&world, camp, tower)?.cost(), Some(4.0));
//!
//! world.set(Cell::new(0, 1), Tile::FLOOR)?;
//! assert_eq!(scout.path(&world, camp, tower)?.cells(), [camp, Cell::new(0, 1), tower]);
//! assert_eq!(scout.reach(&world, camp, 1.0)?.cells().len(), 3);
//! assert_eq!(scout.toward(&world, &[tower])?.next(camp), Some(Cell::new(0, 1)));
//! # Ok::<(), wazir::Error>(())
//! ```
//!
//! Everything that a config can say is reached through [`Registry::load`] and [`Plan::run`], and a
//! judge's problem through [`Registry::solve`]. [`compare`] races strategies.
//!
//! The engine is extended through six traits, and the built-ins use the same ones:
//!
//! | Trait | Adds | Example |
//! |---|---|---|
//! | [`Rule`] | a kind of movement | `examples/custom_rule.rs` |
//! | [`Board`] | a generated board | `examples/custom_board.rs` |
//! | [`Strategy`] | a way to search | `examples/custom_strategy.rs` |
//! | [`Solver`] | a way to find placements or tours | `tests/engine/solvers.rs` |
//! | [`Problem`] | a judge's problem that needs code | `examples/custom_problem.rs` |
//! | [`Space`] | states that are not cells | `examples/custom_problem.rs` |
//!
//! The library never prints, and never panics on input. It has three features, all on by default. `formats`
//! reads maps kept as images, ROS maps and Tiled levels. `render` adds the module `svg`, and needs `formats`.
//! `cli` adds the module `cli`, which is the `wazir` command, and needs both.

// Much that the engine keeps is only for pictures or the command, and the linker drops it without them.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each module imports only from those above it; tests/command/architecture.rs holds us to that.
mod base;

mod geometry;

mod text;

mod board;

mod map;

mod formula;

mod rule;

mod scene;

mod space;

mod strategy;

mod ask;

mod input;

mod config;

mod run;

mod registry;

mod world;

pub mod compare;

mod conformance;

#[cfg(feature = "cli")]
mod judging;

#[cfg(feature = "render")]
mod render;

#[cfg(feature = "render")]
pub mod svg;

// The playground is another crate, so what it needs must be reachable. It is no part of the promised API.
#[cfg(feature = "render")]
#[doc(hidden)]
pub mod preview;

#[cfg(feature = "cli")]
pub mod cli;

pub use ask::{Answer, StateValue, Status};
pub use base::files::with_files;
pub use base::interrupt::interruptible;
pub use base::{Cost, Error, ErrorKind, Result};
pub use board::{Board, Side, Sight, Tile};
pub use config::Plan;
pub use conformance::{check_rule, check_strategy};
pub use geometry::{Cell, Node, Offset, Shape, Stagger};
pub use input::Cases;
pub use registry::{Registry, Solved};
pub use rule::{Piece, Ray, Rule, Walk};
pub use run::{Case, Problem};
pub use space::placements::Placements;
pub use space::tours::Tours;
pub use space::{Distances, GridView, Move, Space};
pub use strategy::{
    Finder, Fit, Gauge, Guarantee, Label, Labels, Queue, Route, Search, Searcher, Solutions,
    Solver, Strategy, Task, Unfit,
};
pub use text::Reader;
pub use world::{FlowField, Mover, Range, Regions, World};
