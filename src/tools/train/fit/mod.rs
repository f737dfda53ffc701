//! Fitting weights to games, in shuffled batches that the threads share out.

mod learner;
mod muon;
mod optimiser;
mod parallel;

use anyhow::Result;
use fastrand::Rng;
use learner::{Learner, Visit};
use optimiser::Optimiser;
use parallel::in_parallel;

use super::games::PlayedGame;
use super::losses::Losses;
use super::network::random_parameters;
use super::samples::VISITS;
use crate::eval::Weights;
use crate::eval::file::Wrapping;
use crate::tools::jobs::job_rng;
use crate::tools::train::design::{Design, parameters_of};

/// About a thousand samples.
const VISITS_PER_BATCH: usize = 256;
/// With a smaller share of a batch, a thread would spend longer handing in its gradient than finding it.
const MAX_THREADS: usize = VISITS_PER_BATCH / 8;
const CHECKPOINT: Wrapping = Wrapping { magic: "SENTEFIT", name: "checkpoint", versions: 1..=1 };

pub enum Start {
    From(Weights),
    Nothing(Design),
}

#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Schedule {
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..))]
    pub epochs: u32,
    /// The first learning rate, at most 0.1, which falls steadily to almost nothing
    #[arg(long, default_value_t = 0.002)]
    pub rate: f32,
    /// A factor on the pull of every weight towards zero, from 0 to 10
    #[arg(long, default_value_t = 1.0)]
    pub decay: f32,
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

pub struct Trainer<'a> {
    design: Design,
    schedule: Schedule,
    games: &'a [PlayedGame],
    optimiser: Optimiser,
    learners: Vec<Learner>,
    /// An epoch, and the order in which it makes its visits.
    order: Option<(u32, Vec<Visit<'a>>)>,
}

impl<'a> Trainer<'a> {
    pub fn new(start: &Start, games: &'a [PlayedGame], schedule: Schedule, threads: usize) -> Trainer<'a> {
        let (design, parameters) = match *start {
            Start::From(ref weights) => (Design::of(weights), parameters_of(weights)),
            Start::Nothing(design @ Design::Network(architecture)) => {
                (design, random_parameters(architecture, &mut Rng::with_seed(schedule.seed)))
            }
            Start::Nothing(design) => (design, vec![0.0; design.parameter_count()]),
        };
        let learners = (0..threads.clamp(1, MAX_THREADS)).map(|_| Learner::new(design)).collect();
        Trainer {
            design,
            schedule,
            games,
            optimiser: Optimiser::new(design, parameters, schedule.decay),
            learners,
            order: None,
        }
    }

    pub fn weights(&self) -> Weights {
        self.design.weights(&self.optimiser.parameters)
    }

    pub fn batches_per_epoch(&self) -> u64 {
        (self.games.len() * VISITS).div_ceil(VISITS_PER_BATCH) as u64
    }

    pub fn batches(&self) -> u64 {
        self.batches_per_epoch() * u64::from(self.schedule.epochs)
    }

    pub fn batches_done(&self) -> u64 {
        self.optimiser.steps.into()
    }

    /// Learns from the next batch, unless all are done.
    pub fn step(&mut self) -> Option<Losses> {
        let done = Some(self.batches_done()).filter(|&done| done < self.batches())?;
        let (epoch, place) = ((done / self.batches_per_epoch()) as u32, done % self.batches_per_epoch());
        self.order.take_if(|order| order.0 != epoch);
        let (_, order) = self.order.get_or_insert_with(|| {
            let mut order = all_visits(self.games);
            job_rng(self.schedule.seed, epoch.into()).shuffle(&mut order);
            (epoch, order)
        });
        let batch = order.chunks(VISITS_PER_BATCH).nth(place as usize)?.to_vec();
        let losses = learn(&mut self.learners, &self.optimiser.parameters, batch);
        let rate = self.schedule.rate * (1.0 - 0.99 * done as f32 / self.batches() as f32);
        let gradients: Vec<&[f32]> = self.learners.iter().map(|learner| &learner.gradient[..]).collect();
        self.optimiser.step(&gradients, losses.samples, rate);
        Some(losses)
    }

    /// The losses on these games of the weights as they are saved, learning nothing.
    pub fn measure(&mut self, games: &[PlayedGame]) -> Losses {
        let saved = parameters_of(&self.weights());
        learn(&mut self.learners, &saved, all_visits(games))
    }

    /// What a trainer with the same games and schedule needs to go on from here.
    pub fn checkpoint(&self) -> Vec<u8> {
        CHECKPOINT.wrap(&self.optimiser.state())
    }

    pub fn resume(&mut self, checkpoint: &[u8]) -> Result<()> {
        self.optimiser.restore(CHECKPOINT.unwrap(checkpoint)?.1)
    }
}

/// Leaves a gradient in every learner.
fn learn(learners: &mut [Learner], parameters: &[f32], mut visits: Vec<Visit>) -> Losses {
    visits.sort_by_key(|visit| visit.0.rule.number());
    let threads = learners.len();
    let share =
        |thread: usize| &visits[visits.len() * thread / threads..visits.len() * (thread + 1) / threads];
    let losses = in_parallel(learners.iter_mut().enumerate(), |(thread, learner)| {
        learner.learn(parameters, share(thread))
    });
    losses.into_iter().fold(Losses::default(), Losses::and)
}

fn all_visits(games: &[PlayedGame]) -> Vec<Visit<'_>> {
    games.iter().flat_map(|game| (0..VISITS).map(move |number| (game, number))).collect()
}
