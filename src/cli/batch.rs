//! Judges a stream of documents on one thread or several, and hands on the results in input order.

use super::inputs::{Incoming, Inputs};
use crate::command::{Heading, Input, Item, Piece, Stop};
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
    fn push(&mut self, Input { heading, piece }: Input, first: bool) {
        if self.files.is_empty() || heading.document == 1 {
            self.files.push(heading.file.into());
        }
        self.bytes.extend_from_slice(piece.bytes);
        self.documents.push(QueuedDocument {
            file: self.files.len() - 1,
            document: heading.document,
            first,
            bytes: self.bytes.len() - piece.bytes.len()..self.bytes.len(),
            piece: Piece { bytes: b"", syntax: piece.syntax, origin: piece.origin, problem: piece.problem.clone() },
        });
    }

    /// Judges each document, and leaves the batch empty for more.
    fn work<D: Default>(&mut self, judge: &impl Fn(Input, bool, &mut D)) -> D {
        let mut done = D::default();
        for QueuedDocument { file, document, first, bytes, piece } in self.documents.drain(..) {
            let heading = Heading { file: &self.files[file], document };
            judge(Input { heading, piece: &Piece { bytes: &self.bytes[bytes], ..piece } }, first, &mut done);
        }
        self.files.clear();
        self.bytes.clear();
        self.bytes.shrink_to(2 * BATCH_BYTES);
        done
    }
}

/// Gathers documents into batches. `hand_on` takes a full one, and leaves an empty one in its place.
fn in_batches(inputs: &Inputs, mut hand_on: impl FnMut(&mut Batch) -> Result<(), Stop>) {
    let mut flush = |batch: &mut Batch| if batch.documents.is_empty() { Ok(()) } else { hand_on(batch) };
    let (mut batch, mut first) = (Batch::default(), true);
    let read = inputs.read(&mut |incoming| {
        let Incoming::Item(Item::Document(input)) = incoming else { return flush(&mut batch) };
        batch.push(input, std::mem::take(&mut first));
        let is_full = batch.documents.len() >= BATCH_DOCUMENTS || batch.bytes.len() >= BATCH_BYTES;
        if is_full || input.piece.problem.is_some() { flush(&mut batch) } else { Ok(()) }
    });
    // Stopping means that no more results are wanted.
    let _ = read.and_then(|()| flush(&mut batch));
}

/// `judge` adds one document to the result of its batch, and is told whether it is the very first.
pub fn run<D: Default + Send>(
    inputs: &Inputs,
    threads: usize,
    judge: &(impl Fn(Input, bool, &mut D) + Sync),
    mut deliver: impl FnMut(D) -> Result<(), Stop> + Send,
) {
    // The thread that reads judges too: when its helpers have enough to do, and at the end.
    let (helpers, pool) = (threads.saturating_sub(1), rayon::ThreadPoolBuilder::new().use_current_thread());
    let pool = (helpers > 0).then(|| pool.num_threads(threads).build().ok()).flatten();
    let Some(pool) = pool else { return in_batches(inputs, |batch| deliver(batch.work(judge))) };
    // Each batch's result comes through its own channel, and these are queued in input order.
    let (queue, in_order) = sync_channel::<Receiver<D>>((4 * threads + 2).min(MOST_IN_FLIGHT));
    // Emptied batches, for reuse, and the number of batches that the helpers hold.
    let (spare, handed_out) = (&Mutex::new(Vec::new()), &AtomicUsize::new(0));
    std::thread::scope(|threads| {
        threads.spawn(move || in_order.into_iter().flat_map(|result| result.recv()).try_for_each(deliver));
        pool.in_place_scope(|scope| {
            in_batches(inputs, move |batch| {
                let (result, receiver) = sync_channel(1);
                queue.send(receiver).map_err(|_| Stop)?;
                // One small question on a pipe is answered sooner than another thread could be woken.
                let is_one_question = batch.documents.len() == 1 && batch.bytes.len() < BATCH_BYTES / 8;
                if is_one_question || handed_out.load(Relaxed) >= BACKLOG * helpers {
                    return result.send(batch.work(judge)).map_err(|_| Stop);
                }
                let mut full =
                    std::mem::replace(batch, spare.lock().ok().and_then(|mut spare| spare.pop()).unwrap_or_default());
                handed_out.fetch_add(1, Relaxed);
                scope.spawn(move |_| {
                    // Nobody listens once the output is closed.
                    let _ = result.send(full.work(judge));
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
