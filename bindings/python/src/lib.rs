//! The extension module of the Python package `sente_gomoku`.
