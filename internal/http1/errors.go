package http1

// Error is a fault in the input. Its codes and reasons are those that Node programs know from llhttp.
type Error struct{ Code, Reason string }

func (e *Error) Error() string { return e.Code + ": " + e.Reason }

var (
	errEarlyEnd   = &Error{"HPE_INVALID_EOF_STATE", "Invalid EOF state"}
	errAfterClose = &Error{"HPE_CLOSED_CONNECTION", "Data after `Connection: close`"}
	errOverflow   = &Error{"HPE_HEADER_OVERFLOW", "Header overflow"}

	errMethod       = &Error{"HPE_INVALID_METHOD", "Invalid method encountered"}
	errAfterMethod  = &Error{"HPE_INVALID_METHOD", "Expected space after method"}
	errHTTP2        = &Error{"HPE_PAUSED_H2_UPGRADE", "Pause on PRI/Upgrade"}
	errRTSP         = &Error{"HPE_INVALID_CONSTANT", "Invalid method for HTTP/x.x request"}
	errTarget       = &Error{"HPE_INVALID_URL", "Invalid characters in url"}
	errTargetByte   = &Error{"HPE_INVALID_URL", "Invalid char in url path"}
	errProtocol     = &Error{"HPE_INVALID_CONSTANT", "Expected HTTP/, RTSP/ or ICE/"}
	errMajor        = &Error{"HPE_INVALID_VERSION", "Invalid major version"}
	errDot          = &Error{"HPE_INVALID_VERSION", "Expected dot"}
	errMinor        = &Error{"HPE_INVALID_VERSION", "Invalid minor version"}
	errVersion      = &Error{"HPE_INVALID_VERSION", "Invalid HTTP version"}
	errVersionCR    = &Error{"HPE_INVALID_VERSION", "Expected CRLF after version"}
	errVersionLF    = &Error{"HPE_STRICT", "Expected CRLF after version"}
	errVersionSpace = &Error{"HPE_INVALID_VERSION", "Expected space after version"}
	errStatus       = &Error{"HPE_INVALID_STATUS", "Invalid status code"}
	errAfterStatus  = &Error{"HPE_INVALID_STATUS", "Invalid response status"}
	errReasonCR     = &Error{"HPE_CR_EXPECTED", "Missing expected CR after response line"}
	errReasonLF     = &Error{"HPE_STRICT", "Expected LF after CR"}

	errLeadingSpace = &Error{"HPE_UNEXPECTED_SPACE", "Unexpected space after start line"}
	errFolded       = &Error{"HPE_INVALID_HEADER_TOKEN", "Unexpected whitespace after header value"}
	errName         = &Error{"HPE_INVALID_HEADER_TOKEN", "Invalid header token"}
	errValue        = &Error{"HPE_INVALID_HEADER_TOKEN", "Invalid header value char"}
	errValueCR      = &Error{"HPE_CR_EXPECTED", "Missing expected CR after header value"}
	errValueLF      = &Error{"HPE_LF_EXPECTED", "Missing expected LF after header value"}
	errFieldsCR     = &Error{"HPE_INVALID_HEADER_TOKEN", "Invalid header field char"}
	errFieldsLF     = &Error{"HPE_STRICT", "Expected LF after headers"}

	errSecondLength      = &Error{"HPE_UNEXPECTED_CONTENT_LENGTH", "Duplicate Content-Length"}
	errLength            = &Error{"HPE_INVALID_CONTENT_LENGTH", "Invalid character in Content-Length"}
	errEmptyLength       = &Error{"HPE_INVALID_CONTENT_LENGTH", "Empty Content-Length"}
	errHugeLength        = &Error{"HPE_INVALID_CONTENT_LENGTH", "Content-Length overflow"}
	errLengthAfterCoding = &Error{"HPE_INVALID_CONTENT_LENGTH", "Content-Length can't be present with Transfer-Encoding"}
	errCodingAfterLength = &Error{"HPE_INVALID_TRANSFER_ENCODING", "Transfer-Encoding can't be present with Content-Length"}
	errEmptyCoding       = &Error{"HPE_INVALID_TRANSFER_ENCODING", "Empty Transfer-Encoding"}
	errAfterChunked      = &Error{"HPE_INVALID_TRANSFER_ENCODING", "Invalid `Transfer-Encoding` header value"}
	errNotChunked        = &Error{"HPE_INVALID_TRANSFER_ENCODING", "Request has invalid `Transfer-Encoding`"}

	errChunkSize      = &Error{"HPE_INVALID_CHUNK_SIZE", "Invalid character in chunk size"}
	errHugeChunk      = &Error{"HPE_INVALID_CHUNK_SIZE", "Chunk size overflow"}
	errChunkSizeCR    = &Error{"HPE_CR_EXPECTED", "Missing expected CR after chunk size"}
	errChunkSizeLF    = &Error{"HPE_STRICT", "Expected LF after chunk size"}
	errExtension      = &Error{"HPE_STRICT", "Invalid character in chunk extensions"}
	errLongExtensions = &Error{"HPE_CHUNK_EXTENSIONS_OVERFLOW", "Chunk extensions overflow"}
	errChunkCR        = &Error{"HPE_CR_EXPECTED", "Missing expected CR after chunk data"}
	errChunkLF        = &Error{"HPE_STRICT", "Expected LF after chunk data"}
)
