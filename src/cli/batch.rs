//! Judges a stream of documents on one thread or several, and hands on the results in input order.

use super::inputs::{Inputs, Taker};
use crate::command::{Heading, Input, Piece, Sink, Stop};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, sync_channel};

/// A batch is handed on at this many documents or bytes, and whenever more input would mean waiting.
const BATCH_DOCUMENTS: usize = 256;
const BATCH_BYTES: usize = 256 << 10;
/// The most batches in flight, however many threads there are, so that memory stays flat.
const MOST_IN_FLIGHT: usize = 32;
/// Batches for each helper: enough to last while the reader judges one itself.
const BACKLOG: usize = 3;

/// Work on one document, gathered into a result for its batch.
pub trait Job: Sync {
    type Done: Default + Send;

    /// `first` is true of the very first document.
    fn judge(&self, input: Input, first: bool, done: &mut Self::Done);
}

/// A document whose bytes are in its batch.
struct QueuedDocument {
    /// An index into the batch's `files`.
    file: usize,
    document: usize,
    first: bool,
    bytes: Range<usize>,
    piece: Piece<'static>,
}

#[derive(Default)]
struct Batch {
    bytes: Vec<u8>,
    /// Copied, since threads would contend for the reference count of a shared name.
    files: Vec<String>,
    documents: Vec<QueuedDocument>,
}

impl Batch {
    /// Does the job, and leaves the batch empty for more.
    fn work<J: Job>(&mut self, job: &J) -> J::Done {
        let mut done = J::Done::default();
        for QueuedDocument { file, document, first, bytes, piece } in self.documents.drain(..) {
            let (heading, piece) =
                (Heading { file: &self.files[file], document }, Piece { bytes: &self.bytes[bytes], ..piece });
            job.judge(Input { heading, piece: &piece }, first, &mut done);
        }
        self.files.clear();
        self.bytes.clear();
        self.bytes.shrink_to(2 * BATCH_BYTES);
        done
    }
}

/// Gathers documents into batches.
struct Batcher<F> {
    /// Takes a full batch, and leaves an empty one in its place.
    hand_on: F,
    batch: Batch,
    file: String,
    may_wait: bool,
    in_file: usize,
    any_read: bool,
}

impl<F: FnMut(&mut Batch) -> Result<(), Stop>> Batcher<F> {
    fn read(inputs: &Inputs, hand_on: F) {
        let mut batcher =
            Batcher { hand_on, batch: Batch::default(), file: "".into(), may_wait: false, in_file: 0, any_read: false };
        // Stopping means that no more results are wanted.
        let _ = inputs.read(&mut batcher).and_then(|()| batcher.flush());
    }

    fn flush(&mut self) -> Result<(), Stop> {
        if self.batch.documents.is_empty() { Ok(()) } else { (self.hand_on)(&mut self.batch) }
    }
}

impl<F: FnMut(&mut Batch) -> Result<(), Stop>> Sink for Batcher<F> {
    fn piece(&mut self, piece: Piece) -> Result<(), Stop> {
        let (Batch { bytes, files, documents }, refused) = (&mut self.batch, piece.problem.is_some());
        self.in_file += 1;
        if files.is_empty() || self.in_file == 1 {
            files.push(self.file.clone());
        }
        bytes.extend_from_slice(piece.bytes);
        documents.push(QueuedDocument {
            file: files.len() - 1,
            document: self.in_file,
            first: !std::mem::replace(&mut self.any_read, true),
            bytes: bytes.len() - piece.bytes.len()..bytes.len(),
            piece: Piece { bytes: b"", syntax: piece.syntax, origin: piece.origin, problem: piece.problem },
        });
        if refused || documents.len() >= BATCH_DOCUMENTS || bytes.len() >= BATCH_BYTES { self.flush() } else { Ok(()) }
    }

    fn about_to_read(&mut self) -> Result<(), Stop> {
        if self.may_wait { self.flush() } else { Ok(()) }
    }
}

impl<F: FnMut(&mut Batch) -> Result<(), Stop>> Taker for Batcher<F> {
    fn begin(&mut self, name: &str, may_wait: bool) {
        (self.file, self.may_wait, self.in_file) = (name.into(), may_wait, 0);
    }
}

pub fn run<J: Job>(
    inputs: &Inputs,
    threads: usize,
    job: &J,
    mut deliver: impl FnMut(J::Done) -> Result<(), Stop> + Send,
) {
    // The thread that reads judges too: when its helpers have enough to do, and at the end.
    let (helpers, pool) = (threads.saturating_sub(1), rayon::ThreadPoolBuilder::new().use_current_thread());
    let pool = (helpers > 0).then(|| pool.num_threads(threads).build().ok()).flatten();
    let Some(pool) = pool else { return Batcher::read(inputs, |batch: &mut Batch| deliver(batch.work(job))) };
    // Each batch's result comes through its own channel, and these are queued in input order.
    let (queue, in_order) = sync_channel::<Receiver<J::Done>>((4 * threads + 2).min(MOST_IN_FLIGHT));
    // Emptied batches, for reuse, and the number of batches that the helpers hold.
    let (spare, handed_out) = (&Mutex::new(Vec::new()), &AtomicUsize::new(0));
    std::thread::scope(|threads| {
        threads.spawn(move || in_order.into_iter().flat_map(|result| result.recv()).try_for_each(deliver));
        pool.in_place_scope(|scope| {
            Batcher::read(inputs, move |batch: &mut Batch| {
                let (result, receiver) = sync_channel(1);
                queue.send(receiver).map_err(|_| Stop)?;
                // One small question on a pipe is answered sooner than another thread could be woken.
                let is_one_question = batch.documents.len() == 1 && batch.bytes.len() < BATCH_BYTES / 8;
                if is_one_question || handed_out.load(Relaxed) >= BACKLOG * helpers {
                    return result.send(batch.work(job)).map_err(|_| Stop);
                }
                let mut full =
                    std::mem::replace(batch, spare.lock().ok().and_then(|mut spare| spare.pop()).unwrap_or_default());
                handed_out.fetch_add(1, Relaxed);
                scope.spawn(move |_| {
                    // Nobody listens once the output is closed.
                    let _ = result.send(full.work(job));
                    handed_out.fetch_sub(1, Relaxed);
                    if let Ok(mut spare) = spare.lock() {
                        spare.push(full);
                    }
                });
                Ok(())
            });
        });
    });
}
