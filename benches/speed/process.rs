//! Runs and times whole processes.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

/// The variable that tells a copy of the benchmark which program to be.
pub const ROLE: &str = "WAZIR_BENCH_ROLE";

pub struct Bench {
    folder: tempfile::TempDir,
}

#[derive(Clone)]
pub struct Job {
    program: PathBuf,
    role: &'static str,
    args: Vec<String>,
    input: Option<PathBuf>,
}

pub struct Timed {
    pub ms: f64,
    pub output: String,
    pub errors: String,
}

impl Job {
    pub fn wazir(args: &[&str]) -> Self {
        Self { program: env!("CARGO_BIN_EXE_wazir").into(), ..Self::role("", args) }
    }

    pub fn role(role: &'static str, args: &[&str]) -> Self {
        let args = args.iter().map(|&arg| arg.into()).collect();
        Self { program: std::env::current_exe().unwrap(), role, args, input: None }
    }

    pub fn python(program: &str) -> Self {
        Self { program: "python3".into(), ..Self::role("", &["-c", program]) }
    }

    pub fn succeeds(&self) -> bool {
        Command::new(&self.program).args(&self.args).output().is_ok_and(|it| it.status.success())
    }

    pub fn with(mut self, arg: &str) -> Self {
        self.args.push(arg.into());
        self
    }

    pub fn reading(self, input: &str) -> Self {
        Self { input: Some(input.into()), ..self }
    }
}

impl Bench {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap() }
    }

    /// Writes a scratch file, and gives its path.
    pub fn file(&self, name: &str, text: &str) -> String {
        let path = self.folder.path().join(name);
        fs::write(&path, text).unwrap();
        path.display().to_string()
    }

    /// One of the C programs, built with `gcc -O2`.
    pub fn baseline(&self, name: &str) -> Job {
        let source =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("benches/baselines/{name}.c"));
        let program = self.folder.path().join(name);
        let built = Command::new("gcc").arg("-O2").arg(source).arg("-o").arg(&program).status();
        assert!(built.expect("the baselines need gcc").success());
        Job { program, ..Job::role("", &[]) }
    }

    pub fn once(&self, job: &Job) -> Timed {
        let [output, errors] = ["output", "errors"].map(|name| self.folder.path().join(name));
        let mut command = Command::new(&job.program);
        command.args(&job.args).env(ROLE, job.role);
        command.stdin(
            job.input.as_ref().map_or(Stdio::null(), |input| File::open(input).unwrap().into()),
        );
        command.stdout(File::create(&output).unwrap()).stderr(File::create(&errors).unwrap());
        let began = Instant::now();
        let status = command.status().unwrap();
        let ms = began.elapsed().as_secs_f64() * 1e3;
        let [output, errors] = [output, errors].map(|path| fs::read_to_string(path).unwrap());
        assert!(status.success(), "{:?} failed: {errors}", job.args);
        Timed { ms, output, errors }
    }

    /// The best of `rounds` runs of each job, taken in turn so that noise falls on all alike.
    pub fn race<const N: usize>(&self, rounds: usize, jobs: [&Job; N]) -> [Timed; N] {
        let mut times = self.race_all(rounds, &jobs.map(Job::clone)).into_iter();
        jobs.map(|_| times.next().unwrap())
    }

    pub fn race_all(&self, rounds: usize, jobs: &[Job]) -> Vec<Timed> {
        let mut best: Vec<_> = jobs.iter().map(|job| self.once(job)).collect();
        for _ in 1..rounds {
            for (best, job) in best.iter_mut().zip(jobs) {
                best.ms = best.ms.min(self.once(job).ms);
            }
        }
        best
    }

    /// The peak resident memory of a wazir job, in bytes; not a number where that is not told.
    pub fn memory(&self, job: &Job) -> f64 {
        let errors = self
            .once(&Job {
                role: "weighed",
                program: std::env::current_exe().unwrap(),
                ..job.clone()
            })
            .errors;
        let kib = errors
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        kib.unwrap_or(f64::NAN) * 1024.0
    }
}

/// The `wazir` command, followed by what Linux knows of its memory.
pub fn weighed() -> ExitCode {
    let exit = wazir::cli::main(wazir::Registry::standard());
    eprintln!("{}", fs::read_to_string("/proc/self/status").unwrap_or_default());
    exit
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

pub fn header(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
