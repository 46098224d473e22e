//! What a reader of an answer must know, besides its method.
