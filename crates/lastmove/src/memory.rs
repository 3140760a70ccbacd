//! Large buffers, whose page faults can cost more than the work done in them.

/// Makes room for `additional` more items, as [`Vec::reserve`] does, and asks for huge pages once
/// the buffer is large.
pub(crate) fn reserve<T>(buffer: &mut Vec<T>, additional: usize) {
    const LARGE: usize = 4 << 20;
    if buffer.capacity() - buffer.len() >= additional {
        return;
    }
    buffer.reserve(additional);
    let bytes = buffer.capacity() * size_of::<T>();
    if bytes >= LARGE {
        advise_huge_pages(buffer.as_mut_ptr().cast(), bytes);
    }
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn advise_huge_pages(start: *mut libc::c_void, bytes: usize) {
    // From the start of the page, so that the allocator's mapping stays whole and can still grow.
    let lead = start.addr() % 4096;
    // SAFETY: this advice changes no byte and no permission, and where it fails nothing is lost.
    unsafe { libc::madvise(start.wrapping_byte_sub(lead), lead + bytes, libc::MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
fn advise_huge_pages(_: *mut std::ffi::c_void, _: usize) {}
