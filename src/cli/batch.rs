//! Judges a stream of documents on one thread or several, and hands on the results in input order.

use super::inputs::{Inputs, Reader};
use crate::record::{Framing, Piece, Sink, Stop};
use crate::report::Heading;
use std::ops::Range;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};

/// A batch is handed on at this many documents or bytes, and whenever more input would mean waiting.
const BATCH_DOCUMENTS: usize = 256;
const BATCH_BYTES: usize = 512 << 10;
/// However many threads there are, so that memory stays flat.
const MOST_IN_FLIGHT: usize = 32;

/// Work on one document, gathered into a result for its batch.
pub trait Job: Sync {
    type Done: Default + Send;

    /// `first` is true of the very first document.
    fn judge(&self, heading: Heading, first: bool, piece: &Piece, done: &mut Self::Done);
}

/// Which input is being read, and how far.
#[derive(Default)]
struct Cursor {
    name: Arc<str>,
    may_wait: bool,
    in_file: usize,
    in_all: usize,
    in_batch: usize,
    batch_bytes: usize,
}

impl Cursor {
    fn begin(&mut self, name: &str, may_wait: bool) {
        (self.name, self.may_wait, self.in_file) = (name.into(), may_wait, 0);
    }

    /// Counts a piece, and says whether it fills its batch.
    fn count(&mut self, piece: &Piece) -> bool {
        (self.in_file, self.in_all, self.in_batch, self.batch_bytes) =
            (self.in_file + 1, self.in_all + 1, self.in_batch + 1, self.batch_bytes + piece.bytes.len());
        self.in_batch >= BATCH_DOCUMENTS || self.batch_bytes >= BATCH_BYTES
    }

    /// Starts a new batch, and says whether the old one had anything in it.
    fn close_batch(&mut self) -> bool {
        self.batch_bytes = 0;
        std::mem::take(&mut self.in_batch) > 0
    }
}

pub fn run<J: Job>(
    inputs: &Inputs,
    framing: Framing,
    threads: usize,
    job: &J,
    mut deliver: impl FnMut(J::Done) -> Result<(), Stop> + Send,
) {
    let mut alone = Alone { job, deliver: &mut deliver, cursor: Cursor::default(), done: J::Done::default() };
    let pool = (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok()).flatten();
    // In either way, stopping means that `deliver` wants no more.
    let Some(pool) = pool else {
        let _ = inputs.read(framing, &mut alone).and_then(|()| alone.hand_on());
        return;
    };
    let (queue, in_order) = sync_channel::<Receiver<J::Done>>((2 * threads + 2).min(MOST_IN_FLIGHT));
    let spare = Mutex::new(Vec::new());
    std::thread::scope(|threads| {
        threads.spawn(move || in_order.into_iter().flat_map(|result| result.recv()).try_for_each(deliver));
        pool.in_place_scope(|scope| {
            let mut together =
                Together { job, scope, queue, spare: &spare, cursor: Cursor::default(), batch: Batch::default() };
            let _ = inputs.read(framing, &mut together).and_then(|()| together.hand_on());
        });
    });
}

/// Judges each document where it lies in the read buffer.
struct Alone<'a, J: Job> {
    job: &'a J,
    deliver: &'a mut dyn FnMut(J::Done) -> Result<(), Stop>,
    cursor: Cursor,
    done: J::Done,
}

impl<J: Job> Alone<'_, J> {
    fn hand_on(&mut self) -> Result<(), Stop> {
        if self.cursor.close_batch() { (self.deliver)(std::mem::take(&mut self.done)) } else { Ok(()) }
    }
}

impl<J: Job> Sink for Alone<'_, J> {
    fn piece(&mut self, piece: Piece) -> Result<(), Stop> {
        let full = self.cursor.count(&piece);
        self.job.judge(
            Heading { file: &self.cursor.name, document: self.cursor.in_file },
            self.cursor.in_all == 1,
            &piece,
            &mut self.done,
        );
        if full || piece.problem.is_some() { self.hand_on() } else { Ok(()) }
    }

    fn about_to_read(&mut self) -> Result<(), Stop> {
        if self.cursor.may_wait { self.hand_on() } else { Ok(()) }
    }
}

impl<J: Job> Reader for Alone<'_, J> {
    fn begin(&mut self, name: &str, may_wait: bool) {
        self.cursor.begin(name, may_wait);
    }
}

struct Waiting {
    file: Arc<str>,
    document: usize,
    first: bool,
    bytes: Range<usize>,
    piece: Piece<'static>,
}

#[derive(Default)]
struct Batch {
    bytes: Vec<u8>,
    documents: Vec<Waiting>,
}

/// Copies documents into batches for a pool of threads.
struct Together<'a, 's, J: Job> {
    job: &'s J,
    scope: &'a rayon::Scope<'s>,
    /// Each batch's result will come through its own channel; these are queued in input order.
    queue: SyncSender<Receiver<J::Done>>,
    /// Emptied batches, whose memory is used again.
    spare: &'s Mutex<Vec<Batch>>,
    cursor: Cursor,
    batch: Batch,
}

impl<J: Job> Together<'_, '_, J> {
    fn hand_on(&mut self) -> Result<(), Stop> {
        if !self.cursor.close_batch() {
            return Ok(());
        }
        let (job, spare, (result, receiver)) = (self.job, self.spare, sync_channel(1));
        let mut batch =
            std::mem::replace(&mut self.batch, spare.lock().ok().and_then(|mut spare| spare.pop()).unwrap_or_default());
        self.queue.send(receiver).map_err(|_| Stop)?;
        let single = batch.documents.len() == 1 && batch.bytes.len() < BATCH_BYTES / 16;
        let work = move || {
            let mut done = J::Done::default();
            for Waiting { file, document, first, bytes, piece } in batch.documents.drain(..) {
                job.judge(
                    Heading { file: &file, document },
                    first,
                    &Piece { bytes: &batch.bytes[bytes], ..piece },
                    &mut done,
                );
            }
            // Nobody listens once the output is closed.
            let _ = result.send(done);
            batch.bytes.clear();
            batch.bytes.shrink_to(2 * BATCH_BYTES);
            spare.lock().into_iter().for_each(|mut spare| spare.push(std::mem::take(&mut batch)));
        };
        // One small question on a pipe is answered sooner than another thread could be woken.
        if single {
            ({ work })()
        } else {
            self.scope.spawn(move |_| ({ work })())
        }
        Ok(())
    }
}

impl<J: Job> Sink for Together<'_, '_, J> {
    fn piece(&mut self, piece: Piece) -> Result<(), Stop> {
        let (full, start) = (self.cursor.count(&piece) || piece.problem.is_some(), self.batch.bytes.len());
        self.batch.bytes.extend_from_slice(piece.bytes);
        self.batch.documents.push(Waiting {
            file: self.cursor.name.clone(),
            document: self.cursor.in_file,
            first: self.cursor.in_all == 1,
            bytes: start..self.batch.bytes.len(),
            piece: Piece { bytes: b"", syntax: piece.syntax, origin: piece.origin, problem: piece.problem },
        });
        if full { self.hand_on() } else { Ok(()) }
    }

    fn about_to_read(&mut self) -> Result<(), Stop> {
        if self.cursor.may_wait { self.hand_on() } else { Ok(()) }
    }
}

impl<J: Job> Reader for Together<'_, '_, J> {
    fn begin(&mut self, name: &str, may_wait: bool) {
        self.cursor.begin(name, may_wait);
    }
}
